package admin

import (
	"context"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
)

const apiRoot = "/api/v1"

func (h *Handler) routeAPI() {
	config := huma.DefaultConfig(h.config.Title, "1")
	// The docs page needs a CDN, and the hook adds links that know nothing of the prefix.
	config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", nil
	config.Servers = []*huma.Server{{URL: "."}}
	config.RejectUnknownQueryParameters = true
	if len(h.config.Auth.tokens) > 0 {
		config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"token": {Type: "http", Scheme: "bearer"}}
		config.Security = []map[string][]string{{"token": {}}}
	}
	h.api = humago.New(h.mux, config)
	h.routeJobs()
	h.routeEvents()
	h.routeQueues()
	h.routeSchedules()
	h.routeOverview()
}

// operation describes a route such as "GET /jobs/{id}".
func operation(id, route, summary string) huma.Operation {
	method, path, _ := strings.Cut(route, " ")
	op := huma.Operation{
		OperationID: id, Method: method, Path: apiRoot + path, Summary: summary,
		Tags: strings.Split(path, "/")[1:2], MaxBodyBytes: maxBody,
	}
	if route == http.MethodPost+" /jobs" || strings.HasSuffix(route, "/run") {
		op.DefaultStatus = http.StatusCreated
	}
	return op
}

// register gives an operation its time limit and its errors their form.
func register[In, Out any](h *Handler, op huma.Operation, handle func(context.Context, *In) (*Out, error)) {
	huma.Register(h.api, op, func(ctx context.Context, in *In) (*Out, error) {
		ctx, cancel := context.WithTimeout(ctx, callTimeout)
		defer cancel()
		out, err := handle(ctx, in)
		return out, h.Problem(ctx, err)
	})
}

// none is an input with no parameters, or an answer with no body.
type none = struct{}

type body[T any] struct{ Body T }

func answer[T any](value T, err error) (*body[T], error) { return &body[T]{value}, err }

// orEmpty makes a list that is encoded as [] and never as null.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
