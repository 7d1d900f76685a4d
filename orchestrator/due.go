package orchestrator

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/pawl/pawl/internal/engine"
	"github.com/pawl/pawl/internal/store"
)

// dueBatch is how many timers or chores one pass takes.
const dueBatch = 1000

// serveDue serves timers, chores and schedules, and sleeps until the next is due.
// Every node does so for every job, from the stored graphs; versions settle races.
func (r *runner) serveDue(ctx context.Context) (time.Duration, error) {
	pulse, served, err := r.serve(ctx)
	switch next := nextDue(pulse); {
	case served:
		return 0, err
	case pulse.Chores || next != 0 && next <= pulse.Now: // another transaction holds it
		return poll / 20, err
	case next != 0:
		return min(poll, next.Sub(r.clock.earliest())), err
	default:
		return poll, err
	}
}

func nextDue(pulse store.Pulse) engine.Time {
	if pulse.NextWake == 0 || pulse.NextTick == 0 {
		return max(pulse.NextWake, pulse.NextTick)
	}
	return min(pulse.NextWake, pulse.NextTick)
}

func (r *runner) serve(ctx context.Context) (pulse store.Pulse, served bool, err error) {
	if _, pulse, err = r.own().refresh(ctx); err != nil {
		return pulse, false, err
	}
	if pulse.Revision != r.revision { // a queue may have been resumed, or a limit raised
		r.revision = pulse.Revision
		r.surveyBell.ring()
	}
	for _, work := range []struct {
		due bool
		do  func(context.Context) (bool, error)
	}{
		{pulse.NextWake != 0 && pulse.NextWake <= pulse.Now, r.wake},
		{pulse.Chores, r.doChores},
		{pulse.NextTick != 0 && pulse.NextTick <= pulse.Now, r.tick},
	} {
		if work.due {
			did, failure := work.do(ctx)
			served, err = served || did, errors.Join(err, failure)
		}
	}
	return pulse, served, err
}

func (r *runner) wake(ctx context.Context) (bool, error) {
	due, err := r.store.Due(ctx, dueBatch)
	if len(due) == 0 {
		return false, err
	}
	at := r.moment()
	at.Now = max(at.Now, due[len(due)-1].WakeAt)
	left, err := r.applyAll(ctx, due, at, always(engine.Woke{}))
	return len(left) < len(due), err
}

// doChores acts on the oldest chores. Each is safe to do twice, and is dropped
// only after what it called for has been written.
func (r *runner) doChores(ctx context.Context) (bool, error) {
	chores, err := r.store.Chores(ctx, dueBatch)
	if err != nil {
		return false, err
	}
	again := map[engine.Chore]bool{}
	for _, kind := range []struct {
		engine.ChoreKind
		find  func(context.Context, []string) ([]*engine.Job, error)
		event engine.Event
	}{
		{engine.CancelChild, r.liveJobs, engine.Cancel{Actor: "parent"}},
		{engine.CheckJoin, r.store.Joinable, engine.Joined{}},
		{engine.GrantKey, r.store.NextInLine, engine.Granted{}},
	} {
		var subjects []string
		for _, chore := range chores {
			if chore.Kind == kind.ChoreKind {
				subjects = append(subjects, chore.Subject)
			}
		}
		slices.Sort(subjects)
		found, err := kind.find(ctx, slices.Compact(subjects))
		if err != nil {
			return false, err
		}
		at := r.moment()
		if kind.ChoreKind == engine.GrantKey { // it asks whether a delay is over
			at.Now = r.clock.earliest()
		}
		left, err := r.applyAll(ctx, found, at, always(kind.event))
		if err != nil {
			return false, err
		}
		for _, job := range left {
			again[engine.Chore{Kind: kind.ChoreKind, Subject: job.ID}] = true
			again[engine.Chore{Kind: kind.ChoreKind, Subject: job.OrderKey}] = true
		}
	}
	chores = slices.DeleteFunc(chores, func(c engine.Chore) bool { return again[engine.Chore{Kind: c.Kind, Subject: c.Subject}] })
	return len(chores) > 0, r.store.DropChores(ctx, chores)
}

func (r *runner) liveJobs(ctx context.Context, ids []string) ([]*engine.Job, error) {
	found, err := r.store.Get(ctx, ids...)
	return slices.DeleteFunc(found, func(job *engine.Job) bool { return job.Phase == engine.Done }), err
}

func always(event engine.Event) func(*engine.Job) engine.Event {
	return func(*engine.Job) engine.Event { return event }
}

// applyAll decides an event for each job and writes the changes. It passes over
// jobs that refuse the event, and returns those that were busy or had changed.
func (r *runner) applyAll(ctx context.Context, found []*engine.Job, at engine.Moment, event func(*engine.Job) engine.Event) (left []*engine.Job, err error) {
	var changes, written []*engine.Change
	for _, job := range found {
		change, err := engine.Decide(job, r.machineFor(r.catalog.Load(), job), event(job), at)
		if err == nil {
			changes = append(changes, change)
		} else if !refusal(err) {
			r.log.ErrorContext(ctx, "a job cannot move", "job_id", job.ID, "error", err)
			left = append(left, job)
		}
	}
	if len(changes) == 0 {
		return left, nil
	}
	applied, err := r.store.Apply(ctx, changes)
	if err != nil {
		return found, err
	}
	for i, change := range changes {
		if applied[i] {
			written = append(written, change)
		} else {
			left = append(left, change.Was)
		}
	}
	return left, r.own().published(ctx, written...)
}
