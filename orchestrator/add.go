package orchestrator

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"
	"go.opentelemetry.io/otel/trace"

	"github.com/pawl/pawl/internal/engine"
	"github.com/pawl/pawl/internal/opaque"
	"github.com/pawl/pawl/internal/store"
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

// insert writes new jobs. One that cannot be refused or wait for a key shares a
// statement with others.
func (s session) insert(ctx context.Context, c *catalog, batch []*engine.Job) (holders []*engine.Job, err error) {
	bounded := map[string][]*engine.Job{}
	for _, job := range batch {
		if c.queues[job.Queue].MaxLength > 0 {
			bounded[job.Queue] = append(bounded[job.Queue], job)
		}
	}
	switch {
	case len(bounded) > 0:
		err = s.store.Atomically(ctx, patience, func(tx store.Store) error {
			for _, name := range slices.Sorted(maps.Keys(bounded)) {
				if err := s.checkRoom(ctx, tx, c.queues[name], bounded[name]); err != nil {
					return err
				}
			}
			holders, err = tx.Insert(ctx, batch)
			return err
		})
	case len(batch) == 1 && !s.foreign && batch[0].Origin.UniqueKey == "" && ctx.Err() == nil:
		pending := &pendingAdd{job: batch[0], done: make(chan error, 1)}
		s.adds.submit(pending)
		select {
		case err = <-pending.done:
		case <-ctx.Done():
			err = ctx.Err()
		}
	default:
		holders, err = s.store.Insert(ctx, batch)
	}
	if err != nil && !s.foreign && !refusal(err) && !s.store.Rejected(err) && s.arrived(ctx, batch, holders) {
		return holders, nil
	}
	return holders, err
}

// arrived finds out whether an insert whose answer was lost has committed.
func (s session) arrived(ctx context.Context, batch, holders []*engine.Job) bool {
	witness := batch[0]
	if i := slices.Index(holders, nil); i >= 0 {
		witness = batch[i]
	}
	for wait := 10 * time.Millisecond; wait < time.Second && sleep(ctx, wait); wait *= 3 {
		if found, _ := s.store.Get(ctx, witness.ID); len(found) > 0 {
			return true
		}
	}
	return false
}

var errNoRoomYet = fmt.Errorf("%w", ErrQueueFull)

// checkRoom refuses jobs that would take a queue past its length. A caller's
// transaction takes no lock, which it might hold for long.
func (s session) checkRoom(ctx context.Context, tx store.Store, queue store.Queue, batch []*engine.Job) error {
	length, err := tx.Length(ctx, queue.Name, queue.MaxLength, !s.foreign)
	if err != nil || length+len(batch) <= queue.MaxLength {
		return err
	}
	needed, seen := 0, map[[2]string]bool{} // a duplicate takes no room
	for _, job := range batch {
		if key := [2]string{job.Type, job.Origin.UniqueKey}; key[1] != "" {
			holder, err := tx.UniqueHolder(ctx, key[0], key[1])
			if err != nil {
				return err
			}
			if holder != "" || seen[key] {
				continue
			}
			seen[key] = true
		}
		needed++
	}
	switch {
	case needed > queue.MaxLength:
		return fmt.Errorf("%w: %d jobs can never fit in %q, whose MaxLength is %d", ErrQueueFull, needed, queue.Name, queue.MaxLength)
	case needed > 0 && length+needed > queue.MaxLength:
		return fmt.Errorf("%w: %q has no room for %d more, as its MaxLength is %d", errNoRoomYet, queue.Name, needed, queue.MaxLength)
	}
	return nil
}

type pendingAdd struct {
	job  *engine.Job
	done chan error
}

func (o *Orchestrator) insertGathered(pending []*pendingAdd) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	batch := make([]*engine.Job, len(pending))
	for i, p := range pending {
		batch[i] = p.job
	}
	_, err := o.store.Insert(ctx, batch)
	for _, p := range pending {
		if len(pending) > 1 && o.store.Rejected(err) { // only the one at fault should fail
			o.insertGathered([]*pendingAdd{p})
		} else {
			p.done <- err
		}
	}
}
