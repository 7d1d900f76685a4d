package orchestrator

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/states"
)

// Count is the number of jobs that share a queue, type, status, phase and reason.
type Count struct {
	Queue  string       `json:"queue"`
	Type   string       `json:"type"`
	Status states.State `json:"status"`
	Phase  jobs.Phase   `json:"phase"`
	Reason jobs.Reason  `json:"reason,omitempty"`
	Jobs   int64        `json:"jobs"`
	// Estimated says that the group is too large to count quickly, and was sampled.
	Estimated bool `json:"estimated,omitempty"`
	// Oldest is how long the oldest job of a ready group has waited for a worker.
	Oldest time.Duration `json:"oldest_ns,omitempty"`
}

// Counts counts all jobs. No group is left out, and small ones are exact. Its cost
// follows the number of groups, not the number of jobs.
func (o *Orchestrator) Counts(ctx context.Context) (counts []Count, err error) {
	defer during(&err, "count jobs", "")
	if _, err := o.opened(ctx); err != nil {
		return nil, err
	}
	lanes, err := o.store.Counts(ctx)
	at := map[Count]int{} // suspects have lanes of their own, and are counted with the rest
	for _, lane := range lanes {
		group := Count{Queue: lane.Queue, Type: lane.Type, Status: lane.Status, Phase: jobs.Phase(lane.Phase), Reason: jobs.Reason(lane.Reason)}
		if _, ok := at[group]; !ok {
			at[group], counts = len(counts), append(counts, group)
		}
		c := &counts[at[group]]
		c.Jobs, c.Estimated, c.Oldest = c.Jobs+lane.Jobs, c.Estimated || lane.Estimated, max(c.Oldest, lane.Waited)
	}
	slices.SortStableFunc(counts, func(a, b Count) int { return cmp.Or(cmp.Compare(a.Queue, b.Queue), cmp.Compare(a.Type, b.Type)) })
	return counts, err
}
