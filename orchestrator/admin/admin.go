// Package admin serves a dashboard and an HTTP API for the jobs of a store.
//
// It works from the graphs that the store holds, so it draws and steers any job
// type, whether or not this process has its handlers. Every link in it is
// relative: mount it under any prefix with [http.StripPrefix].
package admin

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/trace"

	"github.com/pawl/pawl/internal/opaque"
	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/orchestrator"
)

// Config configures a [Handler]. Only Auth must be set.
type Config struct {
	// Auth decides who may look and who may act: [Tokens], [Loopback] or [Authorize].
	Auth Auth
	// Hosts are the names under which the handler is reached, beside localhost and
	// IP addresses. Other names are refused, so that a web site cannot point its own
	// at this server. With [Tokens] and no Hosts, and with "*", any name will do.
	Hosts []string

	// Title names the service on every page; the default is "Pawl".
	Title string
	// TraceURL is where a trace is shown once its id is appended, such as
	// "http://localhost:16686/trace/" for Jaeger.
	TraceURL string
	// Links returns further links for a job's page.
	Links func(job jobs.Info) []Link
	// Forms let a person add jobs from the dashboard.
	Forms []Form

	// NewRequest makes the request for a job that a caller of the API describes. It
	// is the place to check the data or to forbid a type; the caller is shown its
	// error. The default accepts any JSON for any type that the store knows.
	NewRequest func(ctx context.Context, jobType string, data json.RawMessage) (jobs.Request, error)

	// The defaults are slog's and OpenTelemetry's global ones.
	Logger         *slog.Logger
	TracerProvider trace.TracerProvider
}

// A Link is shown as a button. Its URL is absolute, or relative to the handler's root.
type Link struct{ Text, URL string }

// Handler is the dashboard, the API under /api/v1 and its description at
// /openapi.json. It is safe for concurrent use.
type Handler struct {
	extensible
	orch    *orchestrator.Orchestrator
	config  Config
	tracer  trace.Tracer
	mux     *http.ServeMux
	api     huma.API
	origins *http.CrossOriginProtection
	streams chan struct{} // holds one value for each open stream
}

// New checks the configuration. It does no I/O, and orch need not be running.
func New(orch *orchestrator.Orchestrator, config Config) (*Handler, error) {
	if err := config.check(); err != nil {
		return nil, fmt.Errorf("admin: %w", err)
	}
	config.Title = cmp.Or(config.Title, "Pawl")
	config.Logger = cmp.Or(config.Logger, slog.Default())
	if config.TracerProvider == nil {
		config.TracerProvider = otel.GetTracerProvider()
	}
	if config.NewRequest == nil {
		config.NewRequest = func(_ context.Context, jobType string, data json.RawMessage) (jobs.Request, error) {
			return jobs.Ref[json.RawMessage](jobType).New(data), nil
		}
	}
	h := &Handler{
		orch: orch, config: config, tracer: config.TracerProvider.Tracer("github.com/pawl/pawl/orchestrator/admin"),
		mux: http.NewServeMux(), origins: http.NewCrossOriginProtection(), streams: make(chan struct{}, maxStreams),
	}
	opaque.Set(h, extension{h})
	h.routeAPI()
	h.routePages()
	return h, nil
}

func (c Config) check() error {
	if c.Auth.identify == nil {
		return errors.New("set Config.Auth to Tokens, Loopback or Authorize")
	}
	if c.TraceURL != "" && !strings.HasPrefix(c.TraceURL, "http://") && !strings.HasPrefix(c.TraceURL, "https://") {
		return errors.New("the trace URL must begin with http:// or https://")
	}
	for _, host := range c.Hosts {
		if host == "" || strings.ContainsAny(host, "/: ") {
			return fmt.Errorf("the host %q must be a name with no scheme or port", host)
		}
	}
	return cmp.Or(c.Auth.err, checkForms(c.Forms))
}

// Handle adds a route, as [http.ServeMux.Handle] does, behind the same checks as the
// others. A read-only caller reaches it with GET and HEAD alone.
func (h *Handler) Handle(pattern string, handler http.Handler) { h.mux.Handle(pattern, handler) }
