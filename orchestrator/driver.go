package orchestrator

import (
	"context"
	"fmt"
	"time"

	"github.com/pawl/pawl/internal/engine"
	"github.com/pawl/pawl/states"
)

// driver implements engine.Driver with the passes of a runner that has no loops.
type driver struct {
	o *Orchestrator
	r *runner
}

func (d *driver) SetClock(now func() time.Time) {
	d.o.clock.fixed = now
	d.o.store.SetClock(now)
	d.r = newRunner(context.Background(), d.o)
}

func (d *driver) AddAt(ctx context.Context, request *engine.Request, state states.State) (string, error) {
	c, err := d.o.own().settings(ctx)
	if err != nil {
		return "", err
	}
	job, err := d.o.newJob(c, request, d.o.clock.latest())
	if err != nil {
		return "", err
	}
	if job.Status = state; state.IsEnd() || d.o.machineFor(c, job) == nil {
		return "", fmt.Errorf("%w: type %q has no handler for state %q", ErrInvalid, job.Type, state)
	}
	holders, err := d.o.store.Insert(ctx, []*engine.Job{job})
	if err == nil && holders[0] != nil {
		job = holders[0]
	}
	return job.ID, err
}

func (d *driver) CatchUp(ctx context.Context) (engine.Time, error) {
	for {
		if pulse, served, err := d.r.serve(ctx); err != nil || !served {
			return nextDue(pulse), err
		}
	}
}

func (d *driver) Work(ctx context.Context) (worked bool, wait time.Duration, err error) {
	r, forever := d.r, time.Now().Add(engine.MaxDuration)
	endless := &term{Context: ctx}
	endless.until.Store(&forever)
	clear(r.demands)
	if _, err := r.survey(ctx); err != nil {
		return false, 0, err
	}
	for {
		tasks, wait, err := r.claimUnder(ctx, endless, 1)
		switch {
		case len(tasks) > 0:
			tasks[0].step()
			for len(r.owned()) > 0 { // until its commit is over
				r.emptyBell.sleep(r.life, poll)
			}
			return true, 0, nil
		case err != nil || len(r.demands) == 0:
			return false, 0, err
		case wait > 0:
			return false, wait, nil
		}
	}
}
