package orchestrator

import (
	"context"
	"slices"
	"time"

	"github.com/pawl/pawl/internal/engine"
	"github.com/pawl/pawl/internal/store"
)

// hintSet gathers the wake-ups that some writes call for.
type hintSet []store.Hint

func (h *hintSet) add(hint store.Hint) {
	if !slices.Contains(*h, hint) {
		*h = append(*h, hint)
	}
}

func (h *hintSet) addJob(job *engine.Job) {
	switch {
	case job.Phase == engine.Ready && job.Suspect():
		h.add(store.LookEverywhere)
	case job.Phase == engine.Ready:
		h.add(store.ReadyIn(job.Queue))
	case job.Phase == engine.Done:
		h.add(store.LookEnded)
	case job.Inbox.Canceled():
		h.add(store.LookMail)
	}
	if job.WakeAt != 0 || job.Phase == engine.Blocked {
		h.add(store.LookDue)
	}
}

func (h *hintSet) addChange(change *engine.Change) {
	h.addJob(&change.Job)
	for _, child := range change.Spawns {
		h.addJob(child)
	}
	if len(change.Chores) > 0 || change.CancelChildren {
		h.add(store.LookDue)
	}
}

// poll is how often a process looks for what no hint has told it.
const poll = 500 * time.Millisecond

// bell wakes a loop. Rings that come while the loop is busy count as one.
type bell chan struct{}

func newBell() bell { return make(bell, 1) }

func (b bell) ring() {
	select {
	case b <- struct{}{}:
	default:
	}
}

// sleep waits for d or a ring, and reports whether ctx is still alive. A nil bell never rings.
func (b bell) sleep(ctx context.Context, d time.Duration) bool {
	if d > 0 {
		timer := time.NewTimer(d)
		defer timer.Stop()
		select {
		case <-ctx.Done():
		case <-b:
		case <-timer.C:
		}
	}
	return ctx.Err() == nil
}

func sleep(ctx context.Context, d time.Duration) bool { return bell(nil).sleep(ctx, d) }
