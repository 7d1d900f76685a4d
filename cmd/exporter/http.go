package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/pawl/pawl/orchestrator"
	"github.com/pawl/pawl/orchestrator/admin"
)

const (
	defaultListen = "127.0.0.1:8080"
	// httpGrace is how long requests may go on once the service has been told to stop.
	httpGrace    = 10 * time.Second
	readyTimeout = 2 * time.Second
)

type httpSettings struct {
	Listen   string                   `yaml:"listen"`
	Hosts    []string                 `yaml:"hosts"`
	TraceURL string                   `yaml:"trace_url"`
	Tokens   map[string]tokenSettings `yaml:"tokens"`
}

type tokenSettings struct {
	Secret   string `yaml:"secret"`
	ReadOnly bool   `yaml:"read_only"`
}

// tokens are those of the file and of the environment. There is no flag for one,
// as every user of the machine can read a command line.
func (s *setup) tokens() (tokens []admin.Token) {
	for _, name := range inOrder(s.doc, "http.tokens", s.config.HTTP.Tokens) {
		settings := s.config.HTTP.Tokens[name]
		tokens = append(tokens, admin.Token{Name: name, Secret: settings.Secret, ReadOnly: settings.ReadOnly})
	}
	for _, variable := range []string{"EXPORTER_TOKEN", "EXPORTER_READ_TOKEN"} {
		if secret := strings.TrimSpace(os.Getenv(variable)); secret != "" {
			tokens = append(tokens, admin.Token{Name: variable, Secret: secret, ReadOnly: variable != "EXPORTER_TOKEN"})
		}
	}
	return tokens
}

func (s *setup) adminConfig() admin.Config {
	config := admin.Config{
		Auth: admin.Loopback(), Hosts: s.config.HTTP.Hosts,
		Title: "Exporter", TraceURL: cmp.Or(os.Getenv("EXPORTER_TRACE_URL"), s.config.HTTP.TraceURL),
	}
	if tokens := s.tokens(); len(tokens) > 0 {
		config.Auth = admin.Tokens(tokens...)
	}
	return config
}

// checkHTTP records the faults of the file's http section.
func (s *setup) checkHTTP() {
	if settings := s.config.HTTP; len(settings.Tokens)+len(settings.Hosts)+len(settings.TraceURL) > 0 {
		_, err := admin.New(nil, s.adminConfig())
		s.doc.check("http", errors.Unwrap(err))
	}
}

func addListenFlag(cmd *cobra.Command, address *string) {
	cmd.Flags().StringVar(address, "listen", "", "the `address` of the dashboard and the API, or off (default $EXPORTER_LISTEN, or "+defaultListen+")")
}

// listen returns no listener if HTTP is turned off.
func (s *setup) listen(flag string) (_ net.Listener, url string, _ error) {
	address := cmp.Or(flag, os.Getenv("EXPORTER_LISTEN"), s.config.HTTP.Listen, defaultListen)
	if address == "off" {
		return nil, address, nil
	}
	resolved, err := net.ResolveTCPAddr("tcp", address)
	if err != nil {
		return nil, "", misuse(fmt.Errorf("cannot listen on %q: give HOST:PORT, such as %s, or off: %w", address, defaultListen, err))
	}
	if !resolved.IP.IsLoopback() && len(s.tokens()) == 0 {
		return nil, "", misuse(fmt.Errorf("other machines could reach %s, so it needs a token: set EXPORTER_TOKEN, say to the output of 'openssl rand -hex 24'", address))
	}
	listener, err := net.ListenTCP("tcp", resolved)
	if err != nil {
		return nil, "", fmt.Errorf("%w; choose another address with --listen, or --listen off", err)
	}
	return listener, "http://" + listener.Addr().String() + "/", nil
}

// routes puts the health checks, which need no token, in front of all that does.
func (a *app) routes(setup *setup, orch *orchestrator.Orchestrator, metrics http.Handler) (http.Handler, error) {
	reports := &reportRoutes{exporter: setup.exporter, orch: orch, log: a.log}
	config := setup.adminConfig()
	config.Logger, config.NewRequest, config.Forms, config.Links = a.log, reports.newRequest, reports.forms(), reports.links
	var err error
	if reports.admin, err = admin.New(orch, config); err != nil {
		return nil, misuse(errors.Unwrap(err))
	}
	reports.register()
	reports.admin.Handle("GET /metrics", metrics)

	mux := http.NewServeMux()
	mux.Handle("/", reports.admin)
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), readyTimeout)
		defer cancel()
		switch nodes, err := orch.Nodes(ctx); {
		case err != nil:
			http.Error(w, "the job store does not answer", http.StatusServiceUnavailable)
		case !slices.ContainsFunc(nodes, func(n orchestrator.Node) bool { return n.ID == orch.NodeID() && n.Alive }):
			http.Error(w, "this node holds no lease", http.StatusServiceUnavailable)
		default:
			fmt.Fprintln(w, "ok")
		}
	})
	return mux, nil
}

// serveHTTP answers requests until ctx ends.
func (a *app) serveHTTP(ctx context.Context, listener net.Listener, routes http.Handler) error {
	server := &http.Server{
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: time.Minute, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10,
		ErrorLog: slog.NewLogLogger(a.log.Handler(), slog.LevelWarn),
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if strings.HasSuffix(r.URL.Path, "/events") { // a stream would use up the whole grace
				stream, cancel := context.WithCancel(r.Context())
				defer cancel()
				defer context.AfterFunc(ctx, cancel)()
				r = r.WithContext(stream)
			}
			routes.ServeHTTP(w, r)
		}),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return fmt.Errorf("serve HTTP: %w", err)
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), httpGrace)
	defer cancel()
	if server.Shutdown(grace) != nil {
		return server.Close()
	}
	return nil
}
