package orchestrator

import (
	"context"

	"github.com/pawl/pawl/internal/engine"
)

// published tells all who care of changes that have been written: other nodes,
// watchers, metrics and the observer. In a caller's transaction nothing is certain
// yet, so only hints go out, with its commit.
func (s session) published(ctx context.Context, changes ...*engine.Change) error {
	var hints hintSet
	for _, change := range changes {
		hints.addChange(change)
		if !s.foreign {
			s.tell(ctx, change)
		}
	}
	return s.store.Announce(ctx, hints...)
}

func (o *Orchestrator) tell(ctx context.Context, change *engine.Change) {
	o.count(ctx, change)
	o.observe(change)
	o.watchers.publish(&change.Job)
}

func (o *Orchestrator) observe(change *engine.Change) {
	if o.config.Observer == nil {
		return
	}
	for _, entry := range change.Entries {
		err := guard(func() error {
			o.config.Observer(infoOf(&change.Job), transitionOf(entry))
			return nil
		})
		if err != nil {
			o.config.Logger.Error("the observer failed", "job_id", change.Job.ID, "error", err)
		}
	}
}
