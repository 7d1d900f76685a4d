package orchestrator

import (
	"context"
	"time"

	"github.com/pawl/pawl/internal/engine"
	"github.com/pawl/pawl/internal/store"
)

// lateTick is how old a tick may be before MissedSkip takes it as missed.
const lateTick = time.Minute

// tick serves the schedules that are due, and reports whether there were any. A
// job commits with its schedule's next time, which makes it one job for each tick.
func (r *runner) tick(ctx context.Context) (ticked bool, err error) {
	var hints hintSet
	err = r.store.Atomically(ctx, r.holdLimit(), func(tx store.Store) error {
		rows, err := tx.LockDue(ctx, 100)
		for i := 0; err == nil && i < len(rows); i++ {
			ticked = true
			if err = r.tickOne(ctx, tx, &rows[i], &hints); err == nil {
				err = tx.SaveSchedule(ctx, rows[i])
			}
		}
		return err
	})
	if err != nil {
		return false, err
	}
	return ticked, r.store.Announce(ctx, hints...)
}

func (r *runner) tickOne(ctx context.Context, tx store.Store, row *store.Schedule, hints *hintSet) error {
	p, err := storedPlan(row)
	if err != nil { // it must not hold up the others
		r.log.ErrorContext(ctx, "a schedule cannot be read, and is paused", "schedule", row.Name, "error", err)
		row.Paused, row.NextAt = true, 0
		return nil
	}
	due, now := row.NextAt, max(row.NextAt, r.clock.earliest())
	if p.Missed != MissedAll {
		due = engine.TimeOf(p.calendar.Latest(due.Std(), now.Std()))
	}
	if row.NextAt = p.after(due); p.Missed == MissedSkip && now.Sub(due) > lateTick {
		return nil
	}
	if p.Overlap == OverlapSkip && row.LastJob != "" {
		if live, err := tx.Marks(ctx, []string{row.LastJob}); err != nil || len(live) > 0 {
			return err
		}
	}
	job, err := r.addScheduled(ctx, tx, row, p, due)
	if err == nil {
		hints.addJob(job)
	}
	return err
}

func (o *Orchestrator) addScheduled(ctx context.Context, tx store.Store, row *store.Schedule, p plan, due engine.Time) (*engine.Job, error) {
	job, err := o.record(o.catalog.Load(), &p.Job, o.clock.latest())
	if err != nil {
		return nil, err
	}
	job.Walk.StartAt = due
	engine.Admit(job, due)
	span := o.telemetry.startSend(ctx, &p.Job, job)
	_, err = tx.Insert(ctx, []*engine.Job{job})
	endSpan(span, err)
	row.LastJob, row.LastAt = job.ID, due
	return job, err
}
