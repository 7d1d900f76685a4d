package orchestrator

import (
	"slices"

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
