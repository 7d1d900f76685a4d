package orchestrator_test

import (
	"testing"
	"time"

	"github.com/pawl/pawl/internal/engine"
	"github.com/pawl/pawl/internal/opaque"
	"github.com/pawl/pawl/jobs"
)

// A node that loses a job and claims it again has two handlers for it, whose results
// can meet in one group commit.
func TestAStaleWriteIsRefusedEvenInOneBatchWithAGoodOne(t *testing.T) {
	everywhere(t, func(w *world) {
		kind := single("kind", nothing)
		n := w.client(types(kind))
		id, store := n.add(kind.New(note{}, jobs.Unique("k"), jobs.Delay(time.Hour))), opaque.Get(n.store)
		decide := func(event engine.Event) *engine.Change {
			return must(engine.Decide(must(store.Get(w.ctx, id))[0], nil, event, engine.Moment{Now: engine.TimeOf(time.Now())}))
		}
		later := time.Now().Add(2 * time.Hour)
		stale := decide(engine.Cancel{})
		w.ok(n.Reschedule(w.ctx, id, later))
		good := decide(engine.Reschedule{At: engine.TimeOf(later)})
		same(w, "applied", must(store.Apply(w.ctx, []*engine.Change{stale, good, stale})), false, true, false)
		equal(w, "the holder of the key", n.add(kind.New(note{}, jobs.Unique("k"))), id)
	})
}
