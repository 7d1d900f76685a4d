package admin

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"github.com/pawl/pawl/internal/opaque"
	"github.com/pawl/pawl/jobs"
)

type extensible = opaque.Box[extension]

// extension lets the exporter register operations that get the API's checks and show
// in its description. It is hidden, so that huma is no part of what this package promises.
type extension struct{ h *Handler }

func (e extension) API() huma.API { return e.h.api }

func (e extension) Add(ctx context.Context, request jobs.Request, idempotencyKey string) (*added, error) {
	job, err := e.h.add(ctx, request, idempotencyKey)
	return job, e.Problem(ctx, err)
}

func (e extension) Problem(ctx context.Context, err error) error {
	if err == nil {
		return nil
	}
	return e.h.problem(ctx, err)
}
