package orchestrator

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/google/uuid"

	"github.com/pawl/pawl/internal/engine"
	"github.com/pawl/pawl/internal/store"
	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/states"
)

// Get returns a job, live or ended, or [ErrNotFound].
func (o *Orchestrator) Get(ctx context.Context, id string) (jobs.Info, error) {
	return o.own().info(ctx, id)
}

func (s session) info(ctx context.Context, id string) (_ jobs.Info, err error) {
	defer during(&err, "get job", id)
	job, err := s.get(ctx, id)
	if err != nil {
		return jobs.Info{}, err
	}
	return infoOf(job), nil
}

func isID(id string) bool {
	parsed, err := uuid.Parse(id)
	return err == nil && parsed.String() == id
}

func (s session) get(ctx context.Context, id string) (*engine.Job, error) {
	if _, err := s.settings(ctx); err != nil || !isID(id) {
		return nil, cmp.Or(err, ErrNotFound)
	}
	found, err := s.store.Get(ctx, id)
	if err != nil || len(found) == 0 {
		return nil, cmp.Or(err, ErrNotFound)
	}
	return found[0], nil
}

// Find returns the job of a type that holds a [jobs.Unique] key, or else the newest
// that did, or [ErrNotFound].
func (o *Orchestrator) Find(ctx context.Context, jobType, uniqueKey string) (jobs.Info, error) {
	return o.own().find(ctx, jobType, uniqueKey)
}

func (s session) find(ctx context.Context, jobType, key string) (_ jobs.Info, err error) {
	defer during(&err, "find the job with key", key)
	if err := cmp.Or(engine.CheckText("the type", jobType, engine.MaxName), engine.CheckText("the key", key, engine.MaxKey)); err != nil {
		return jobs.Info{}, err
	}
	if _, err := s.settings(ctx); err != nil {
		return jobs.Info{}, err
	}
	id, err := s.store.UniqueHolder(ctx, jobType, key)
	if err != nil {
		return jobs.Info{}, err
	}
	var found []*engine.Job
	if id != "" {
		found, err = s.store.Get(ctx, id)
	} else {
		found, err = s.store.List(ctx, store.Filter{Type: jobType, UniqueKey: key, Limit: 1})
	}
	if err != nil || len(found) == 0 {
		return jobs.Info{}, cmp.Or(err, ErrNotFound)
	}
	return infoOf(found[0]), nil
}

// Filter selects the jobs that match all its fields that are set.
type Filter struct {
	Type, Queue string
	Status      states.State
	Phase       jobs.Phase
	// Reason selects dead letters. All of them are Status FAILED with Phase done.
	Reason jobs.Reason
	Labels map[string]string
	// Parent is a job's id, and Schedule a schedule's name.
	UniqueKey, OrderKey, Parent, Schedule string

	// Limit is the size of a page: 50 by default, and at most 1,000.
	Limit int
	// Cursor is the Next of the page before.
	Cursor string
}

// Page is some jobs, newest first.
type Page struct {
	Jobs []jobs.Info
	// Next is the cursor of the following page, or empty on the last.
	Next string
}

const maxPage = 1000

// List returns a page of jobs, newest first. Paging never skips or repeats a job
// that matches throughout.
func (o *Orchestrator) List(ctx context.Context, filter Filter) (page Page, err error) {
	defer during(&err, "list jobs", "")
	limit := cmp.Or(filter.Limit, 50)
	if err := errors.Join(between("Filter.Limit", limit, 1, maxPage), filter.check()); err != nil {
		return page, err
	}
	s, err := o.opened(ctx)
	if err != nil {
		return page, err
	}
	found, err := s.store.List(ctx, store.Filter{
		Type: filter.Type, Queue: filter.Queue, Status: filter.Status, Phase: engine.Phase(filter.Phase),
		Reason: engine.Reason(filter.Reason), Labels: filter.Labels, UniqueKey: filter.UniqueKey, OrderKey: filter.OrderKey,
		Parent: filter.Parent, Schedule: filter.Schedule, Before: filter.Cursor, Limit: limit + 1,
	})
	if len(found) > limit {
		found, page.Next = found[:limit], found[limit-1].ID
	}
	for _, job := range found {
		page.Jobs = append(page.Jobs, infoOf(job))
	}
	return page, err
}

func (f Filter) check() error {
	var faults []error
	for _, field := range [][2]string{
		{"Type", f.Type}, {"Queue", f.Queue}, {"Status", string(f.Status)},
		{"UniqueKey", f.UniqueKey}, {"OrderKey", f.OrderKey}, {"Parent", f.Parent}, {"Schedule", f.Schedule},
	} {
		if field[1] != "" {
			faults = append(faults, engine.CheckText("Filter."+field[0], field[1], engine.MaxKey))
		}
	}
	for key, value := range f.Labels {
		faults = append(faults, engine.CheckLabel(key, value))
	}
	if f.Cursor != "" && !isID(f.Cursor) {
		faults = append(faults, fmt.Errorf("%w: Filter.Cursor %.50q is not the Next of a page", ErrInvalid, f.Cursor))
	}
	return errors.Join(append(faults,
		between("the number of Filter.Labels", len(f.Labels), 0, engine.MaxLabels),
		oneOf("Filter.Phase", f.Phase, jobs.Scheduled, jobs.Ready, jobs.Running, jobs.Waiting, jobs.Blocked, jobs.Done),
		oneOf("Filter.Reason", f.Reason, jobs.OutOfRetries, jobs.PermanentError, jobs.Expired, jobs.Crashed))...)
}

func oneOf[T ~string](field string, value T, allowed ...T) error {
	for _, a := range append(allowed, "") {
		if a == value {
			return nil
		}
	}
	return fmt.Errorf("%w: %s is %.50q, and must be one of %q", ErrInvalid, field, value, allowed)
}

// History returns every transition and failed attempt of a job, oldest first. Past
// some ten thousand entries, one of cause [jobs.ByOmission] stands for the middle.
func (o *Orchestrator) History(ctx context.Context, id string) (history []jobs.Transition, err error) {
	defer during(&err, "read the history of job", id)
	job, err := o.own().get(ctx, id)
	if err != nil {
		return nil, err
	}
	var pages []store.Page
	if job.Walk.Pages > 0 {
		if pages, err = o.store.Pages(ctx, id); err != nil {
			return nil, err
		}
		// A page written since the job was read repeats what its row held.
		for len(pages) > 0 && pages[len(pages)-1].Number >= job.Walk.Pages {
			pages = pages[:len(pages)-1]
		}
	}
	next := 0
	for _, page := range append(pages, store.Page{Number: job.Walk.Pages, Entries: job.History}) {
		entries, err := page.Entries.Entries()
		if err != nil {
			return nil, err
		}
		if page.Number > next && len(history) > 0 && len(entries) > 0 {
			history = append(history, jobs.Transition{
				At: entries[0].At.Std(), Cause: jobs.ByOmission, From: history[len(history)-1].To, To: entries[0].From,
			})
		}
		for _, entry := range entries {
			history = append(history, transitionOf(entry))
		}
		next = page.Number + 1
	}
	return history, nil
}
