package orchestrator

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/pawl/pawl/internal/engine"
	"github.com/pawl/pawl/internal/store"
	"github.com/pawl/pawl/jobs"
)

// Schedule adds a job at each tick of a cron expression or an interval: one job,
// however many nodes there are. The handler finds the tick in [jobs.Job.DueAt].
type Schedule struct {
	// Name identifies the schedule in the store.
	Name string
	// Cron has five fields (minute, hour, day of month, month, day of week) or is a
	// word such as @daily. When both days are restricted, either is enough.
	Cron string
	// Zone is the IANA zone of Cron; the default is UTC.
	Zone string
	// Every is an interval, in place of Cron. It counts from when it is first set.
	Every time.Duration
	// Job is added at each tick. It can have no delay and no unique key.
	Job jobs.Request

	// The defaults are [MissedLatest] and [OverlapSkip].
	Missed  Missed
	Overlap Overlap
}

// Missed is what a schedule does about ticks that passed while no node was running.
type Missed string

// The policies for missed ticks.
const (
	MissedLatest Missed = "latest" // one job, for the last of them (the default)
	MissedSkip   Missed = "skip"   // no job for a tick that is over a minute old
	MissedAll    Missed = "all"    // a job for each; it cannot go with OverlapSkip
)

// Overlap is what a schedule does when its last job is still live at a tick.
type Overlap string

// The policies for overlap.
const (
	OverlapSkip  Overlap = "skip"  // no job for this tick (the default)
	OverlapAllow Overlap = "allow" // the jobs run side by side
	OverlapQueue Overlap = "queue" // the jobs run one after another, by an order key
)

// ScheduleInfo is a snapshot of a schedule.
type ScheduleInfo struct {
	Name    string        `json:"name"`
	Cron    string        `json:"cron,omitempty"`
	Zone    string        `json:"zone,omitempty"`
	Every   time.Duration `json:"every_ns,omitempty"`
	Missed  Missed        `json:"missed"`
	Overlap Overlap       `json:"overlap"`
	// Type and Data are those of its jobs.
	Type   string          `json:"type"`
	Data   json.RawMessage `json:"data"`
	Paused bool            `json:"paused"`
	// Next holds the next five ticks, and none while it is paused.
	Next []time.Time `json:"next"`
	// LastJob is the id of the last job that it added, which was due at LastAt.
	LastJob string    `json:"last_job,omitempty"`
	LastAt  time.Time `json:"last_at,omitzero"`
}

// SetSchedule makes a schedule or replaces the one of that name. It stays paused if
// it was, and keeps its next tick unless the timing has changed. A schedule lasts
// until it is deleted.
func (o *Orchestrator) SetSchedule(ctx context.Context, schedule Schedule) error {
	p, err := o.planOf(schedule)
	if err != nil {
		return err
	}
	spec, err := json.Marshal(p)
	if err != nil {
		return err
	}
	return o.editSchedule(ctx, "set", schedule.Name, true, func(tx store.Store, row *store.Schedule) error {
		if _, err := o.newJob(o.catalog.Load(), &p.Job, o.clock.latest()); err != nil {
			return err
		}
		if old, err := storedPlan(row); !row.Paused && (err != nil || old.timing != p.timing) {
			row.NextAt = p.after(o.clock.latest())
		}
		row.Spec = string(spec)
		return tx.SaveSchedule(ctx, *row)
	})
}

// PauseSchedule stops a schedule's ticks. They do not count as missed.
func (o *Orchestrator) PauseSchedule(ctx context.Context, name string) error {
	return o.editSchedule(ctx, "pause", name, false, func(tx store.Store, row *store.Schedule) error {
		row.Paused, row.NextAt = true, 0
		return tx.SaveSchedule(ctx, *row)
	})
}

// ResumeSchedule lets a paused schedule go on from its next tick.
func (o *Orchestrator) ResumeSchedule(ctx context.Context, name string) error {
	return o.editSchedule(ctx, "resume", name, false, func(tx store.Store, row *store.Schedule) error {
		p, err := storedPlan(row)
		if err != nil || !row.Paused {
			return err
		}
		row.Paused, row.NextAt = false, p.after(o.clock.latest())
		return tx.SaveSchedule(ctx, *row)
	})
}

// RunSchedule adds a schedule's job now, even if it is paused or its last job is live.
func (o *Orchestrator) RunSchedule(ctx context.Context, name string) (jobs.Info, error) {
	var job *engine.Job
	err := o.editSchedule(ctx, "run", name, false, func(tx store.Store, row *store.Schedule) error {
		p, err := storedPlan(row)
		if err != nil {
			return err
		}
		if job, err = o.addScheduled(ctx, tx, row, p, o.clock.earliest()); err != nil {
			return err
		}
		return tx.SaveSchedule(ctx, *row)
	})
	if err != nil {
		return jobs.Info{}, err
	}
	return infoOf(job), o.store.Announce(ctx, store.ReadyIn(job.Queue))
}

// DeleteSchedule deletes a schedule, and leaves the jobs that it has added.
func (o *Orchestrator) DeleteSchedule(ctx context.Context, name string) error {
	return o.editSchedule(ctx, "delete", name, false, func(tx store.Store, _ *store.Schedule) error {
		return tx.DeleteSchedule(ctx, name)
	})
}

func (o *Orchestrator) editSchedule(ctx context.Context, verb, name string, create bool, edit func(store.Store, *store.Schedule) error) (err error) {
	defer during(&err, verb+" schedule", name)
	if err := engine.CheckText("the schedule's name", name, engine.MaxName); err != nil {
		return err
	}
	if _, _, err := o.own().refresh(ctx); err != nil {
		return err
	}
	err = o.store.Atomically(ctx, patience, func(tx store.Store) error {
		row, err := tx.LockSchedule(ctx, name)
		if err != nil || row == nil && !create {
			return cmp.Or(err, ErrNotFound)
		}
		return edit(tx, cmp.Or(row, &store.Schedule{Name: name}))
	})
	if err != nil {
		return err
	}
	return o.store.Announce(ctx, store.LookDue)
}

// Schedules lists the schedules by name.
func (o *Orchestrator) Schedules(ctx context.Context) (infos []ScheduleInfo, err error) {
	defer during(&err, "list schedules", "")
	if _, err := o.opened(ctx); err != nil {
		return nil, err
	}
	rows, err := o.store.Schedules(ctx)
	for _, row := range rows {
		p, err := storedPlan(&row)
		if err != nil {
			return nil, fmt.Errorf("%q: %w", row.Name, err)
		}
		info := ScheduleInfo{
			Name: row.Name, Cron: p.Cron, Zone: p.Zone, Every: p.Every, Missed: p.Missed, Overlap: p.Overlap,
			Type: p.Job.Type, Data: json.RawMessage(p.Job.Data), Paused: row.Paused, LastJob: row.LastJob, LastAt: row.LastAt.Std(),
		}
		for tick := row.NextAt; tick != 0 && len(info.Next) < 5; tick = p.after(tick) {
			info.Next = append(info.Next, tick.Std())
		}
		infos = append(infos, info)
	}
	return infos, err
}
