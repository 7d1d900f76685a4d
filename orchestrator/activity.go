package orchestrator

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/pawl/pawl/internal/store"
)

// Activity is what all nodes did in one minute. Nodes report every few seconds,
// and one that crashes loses its last report.
type Activity struct {
	Minute time.Time `json:"minute"`
	// Steps and Failures count attempts that succeeded and that failed.
	Steps    int64 `json:"steps"`
	Failures int64 `json:"failures"`
	// Finished, Dead and Canceled count jobs that ended.
	Finished int64 `json:"finished"`
	Dead     int64 `json:"dead"`
	Canceled int64 `json:"canceled"`
}

// Activity returns the busy minutes of the last period, oldest first. Seven days are kept.
func (o *Orchestrator) Activity(ctx context.Context, period time.Duration) (minutes []Activity, err error) {
	defer during(&err, "read activity", "")
	if _, err := o.opened(ctx); err != nil {
		return nil, err
	}
	rows, err := o.store.Activity(ctx, period)
	for _, a := range rows {
		minutes = append(minutes, Activity{a.Minute.Std(), a.Steps, a.Failures, a.Finished, a.Dead, a.Canceled})
	}
	return minutes, err
}

// activity is what this process has done since it last told the store.
type activity struct{ steps, failures, finished, dead, canceled atomic.Int64 }

// report adds this process's activity to the store's totals.
func (r *runner) report(ctx context.Context) (time.Duration, error) {
	const every = 3 * time.Second
	a := &r.activity
	totals := store.Activity{
		Steps: a.steps.Load(), Failures: a.failures.Load(), Finished: a.finished.Load(), Dead: a.dead.Load(), Canceled: a.canceled.Load(),
	}
	if totals == (store.Activity{}) {
		return every, nil
	}
	if err := r.store.AddActivity(ctx, totals); err != nil {
		return 0, err // the next report has them
	}
	a.steps.Add(-totals.Steps)
	a.failures.Add(-totals.Failures)
	a.finished.Add(-totals.Finished)
	a.dead.Add(-totals.Dead)
	a.canceled.Add(-totals.Canceled)
	return every, nil
}
