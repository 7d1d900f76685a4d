package orchestrator

import (
	"context"
	"time"

	"github.com/pawl/pawl/internal/store"
)

// checkMail ends the handlers of jobs that have been cancelled or taken over.
func (r *runner) checkMail(ctx context.Context) (time.Duration, error) {
	tasks := r.owned()
	ids := make([]string, len(tasks))
	for i, t := range tasks {
		ids[i] = t.id
	}
	marks, err := r.store.Marks(ctx, ids)
	if err != nil {
		return 0, err
	}
	mine := map[string]store.Mark{}
	for _, mark := range marks {
		if mark.Owner == r.node {
			mine[mark.ID] = mark
		}
	}
	withMail := map[string]*task{}
	ids = ids[:0]
	for _, t := range tasks {
		if mark, ok := mine[t.id]; !ok {
			t.interrupt(errJobLost)
		} else if mark.Mail > t.job.Load().Mail && t.ctx.Err() == nil {
			withMail[t.id], ids = t, append(ids, t.id)
		}
	}
	found, err := r.store.Get(ctx, ids...)
	for _, job := range found {
		if job.Inbox.Canceled() {
			withMail[job.ID].interrupt(errCanceled)
		}
	}
	return poll, err
}
