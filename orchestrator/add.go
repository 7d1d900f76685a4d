package orchestrator

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"
	"go.opentelemetry.io/otel/trace"

	"github.com/pawl/pawl/internal/engine"
	"github.com/pawl/pawl/internal/opaque"
	"github.com/pawl/pawl/jobs"
)

// DefaultQueue is the queue of a job when neither it nor its type names one.
const DefaultQueue = "default"

// Add stores a job, and returns once it is durable. If ctx ends or the database
// stays out of reach meanwhile, the job may have been stored all the same; a
// [jobs.Unique] key makes it safe to try again.
func (o *Orchestrator) Add(ctx context.Context, request jobs.Request) (jobs.Info, error) {
	return o.own().add(ctx, request)
}

// AddMany stores all the jobs or none, and returns them in the order given.
func (o *Orchestrator) AddMany(ctx context.Context, requests []jobs.Request) ([]jobs.Info, error) {
	return o.own().addMany(ctx, requests)
}

func (s session) add(ctx context.Context, request jobs.Request) (jobs.Info, error) {
	infos, err := s.addMany(ctx, []jobs.Request{request})
	if err != nil {
		return jobs.Info{}, err
	}
	return infos[0], nil
}

func (s session) addMany(ctx context.Context, requests []jobs.Request) (infos []jobs.Info, err error) {
	defer during(&err, "add", "")
	inner := make([]*engine.Request, len(requests))
	for i, request := range requests {
		if err := request.Err(); err != nil {
			return nil, numbered(err, i, len(requests))
		}
		inner[i] = opaque.Get(request)
	}
	mayWait := !slices.ContainsFunc(inner, func(r *engine.Request) bool { return !r.WaitForRoom })
	for wait := 5 * time.Millisecond; len(inner) > 0; wait = min(2*wait, poll/2) {
		infos, err = s.tryAdd(ctx, inner)
		if !mayWait || !errors.Is(err, errNoRoomYet) {
			break
		}
		if !sleep(ctx, wait) {
			return nil, fmt.Errorf("%w: %w", err, ctx.Err())
		}
	}
	return infos, err
}

func numbered(err error, i, of int) error {
	if of == 1 {
		return err
	}
	return fmt.Errorf("request %d: %w", i, err)
}

func (s session) tryAdd(ctx context.Context, requests []*engine.Request) (infos []jobs.Info, err error) {
	c, err := s.settings(ctx)
	if err != nil {
		return nil, err
	}
	batch, sent, err := s.newJobs(ctx, c, requests)
	defer func() { sent(err) }()
	if err != nil {
		return nil, err
	}
	holders, err := s.insert(ctx, c, batch)
	if err != nil {
		return nil, err
	}
	var hints hintSet
	infos = make([]jobs.Info, len(batch))
	for i, job := range batch {
		if holders != nil && holders[i] != nil {
			infos[i] = infoOf(holders[i])
			infos[i].Duplicate = true
			continue
		}
		infos[i] = infoOf(job)
		hints.addJob(job)
	}
	return infos, s.store.Announce(ctx, hints...)
}

// newJobs makes records of requests, each under a span that sent ends.
func (s session) newJobs(ctx context.Context, c *catalog, requests []*engine.Request) (batch []*engine.Job, sent func(error), err error) {
	var spans []trace.Span
	sent = func(err error) {
		for _, span := range spans {
			endSpan(span, err)
		}
	}
	now := s.clock.latest()
	batch = make([]*engine.Job, len(requests))
	for i, request := range requests {
		if s.types[request.Type] == nil && c.graphs[request.Type] == nil { // it may be brand new
			if c, _, err = s.refresh(ctx); err != nil {
				return nil, sent, err
			}
		}
		if batch[i], err = s.newJob(c, request, now); err != nil {
			return nil, sent, numbered(err, i, len(requests))
		}
		if span := s.telemetry.startSend(ctx, request, batch[i]); span.IsRecording() {
			spans = append(spans, span)
		}
	}
	return batch, sent, nil
}

func (o *Orchestrator) newJob(c *catalog, r *engine.Request, now engine.Time) (*engine.Job, error) {
	if o.types[r.Type] == nil && c.graphs[r.Type] == nil {
		return nil, fmt.Errorf("%w %q: it is not in Config.Types, and no process that has it there has used this store", ErrUnknownType, r.Type)
	}
	if err := cmp.Or(engine.CheckSize("the job's data", r.Data, o.config.MaxData), engine.CheckTime("At", r.At, now)); err != nil {
		return nil, err
	}
	return o.record(c, r, now)
}

// record makes the record of a request that has been checked.
func (o *Orchestrator) record(c *catalog, r *engine.Request, now engine.Time) (*engine.Job, error) {
	// Ids rise with time, and are made here so that a lost answer can be looked up.
	id, err := uuid.NewV7()
	job := &engine.Job{
		ID: id.String(), Type: r.Type, Queue: r.Queue, Priority: r.Priority, OrderKey: r.OrderKey,
		CreatedAt: now, Origin: r.Origin, Data: r.Data,
	}
	if versions := o.versions(c, r.Type); job.Queue == "" && len(versions) > 0 {
		job.Queue = versions[0].Queue
	}
	job.Queue = cmp.Or(job.Queue, DefaultQueue)
	if ttl := c.queues[job.Queue].TTL; ttl > 0 {
		job.Origin.TTL = min(ttl, cmp.Or(r.Origin.TTL, ttl))
	}
	if r.Delay > 0 {
		job.Walk.StartAt = now.Add(r.Delay)
	} else if r.At.Unix() > 0 {
		job.Walk.StartAt = engine.TimeOf(r.At)
	}
	engine.Admit(job, o.clock.earliest())
	return job, err
}
