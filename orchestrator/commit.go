package orchestrator

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/pawl/pawl/internal/engine"
	"github.com/pawl/pawl/internal/store"
)

// commit decides an event and writes the change, until it is stored or the job is
// lost. It never runs a handler again: what the handler returned is in the event.
// The attempt is nil unless the event ends one. The caller holds t.writing.
func (t *task) commit(event engine.Event, a *attempt) error {
	var change *engine.Change
	wasLate := false
	for tries := 0; t.life.Err() == nil; tries++ {
		if job := t.job.Load(); change == nil || change.Was != job {
			at := t.moment()
			at.Keep = t.keeps(job)
			var err error
			if change, err = engine.Decide(job, t.kind.Machine, event, at); err != nil {
				return err
			}
		}
		_, succeeded := event.(engine.Succeeded)
		var result writeResult
		if succeeded && (len(a.call.OnCommit) > 0 || len(change.Spawns) > 0) {
			result = t.writeAlone(change, a.call.OnCommit)
		} else {
			result = t.write(change)
		}
		switch {
		case result.applied:
			t.job.Store(&change.Job)
			return nil
		case result.late && !wasLate: // the network or a freeze may be at fault, not the user's writes
			wasLate = true
		case result.refused != nil && succeeded:
			event, change = a.failure(result.refused), nil
			continue
		case result.refused != nil:
			return result.refused
		}
		if stored, err := t.lookUp(change); stored || err != nil {
			return err
		}
		if t.job.Load() == change.Was { // busy, or the database is away
			sleep(t.life, retryWait(tries))
		}
	}
	return errShutdown
}

// lookUp finds out why a write was not confirmed. It may have been stored after
// all; or the job is lost; or it has new mail, which t.job then shows; or else
// nothing has happened, and the same change can be sent again.
func (t *task) lookUp(change *engine.Change) (stored bool, err error) {
	ctx, cancel := context.WithTimeout(t.life, t.timeout())
	defer cancel()
	found, err := t.store.Get(ctx, t.id)
	if err != nil {
		return false, nil //nolint:nilerr // sending it again is safe, as versions only rise
	}
	var job engine.Job
	if len(found) > 0 {
		job = *found[0]
	}
	if job.Inbox.Canceled() {
		t.interrupt(errCanceled)
	}
	switch want := &change.Job; {
	case job.Version == change.Was.Version:
		if job.Mail != change.Was.Mail {
			t.job.Store(&job)
		}
		return false, nil
	case job.Version == want.Version && job.UpdatedAt == want.UpdatedAt && job.Owner == want.Owner && job.History == want.History:
		t.job.Store(&job)
		return true, t.own().published(ctx, change)
	default:
		t.lose()
		return false, errJobLost
	}
}

// writeResult is neither applied nor refused when the job was busy or had changed,
// or when no answer came.
type writeResult struct {
	applied bool
	// refused is set when this change can never be written.
	refused error
	// late says that it was refused because the user's writes ran out of time.
	late bool
}

type pendingWrite struct {
	change *engine.Change
	done   chan writeResult
}

// write sends a change down the commit channel and waits for its batch.
func (t *task) write(change *engine.Change) writeResult {
	t.commits.submit(pendingWrite{change: change, done: t.written})
	result := <-t.written
	if result.applied {
		t.tell(t.life, change)
	}
	return result
}

func (r *runner) writeGathered(pending []pendingWrite) {
	ctx, cancel := context.WithTimeout(r.life, r.timeout())
	defer cancel()
	changes := make([]*engine.Change, len(pending))
	for i, p := range pending {
		changes[i] = p.change
	}
	applied, err := r.store.Apply(ctx, changes)
	rejected := err != nil && r.store.Rejected(err)
	if err != nil && !rejected {
		r.log.WarnContext(ctx, "cannot commit; trying again", "jobs", len(pending), "error", err)
	}
	var hints hintSet
	for i, p := range pending {
		switch {
		case rejected && len(pending) > 1: // only the one at fault should fail
			r.writeGathered(pending[i : i+1])
		case rejected:
			p.done <- writeResult{refused: fmt.Errorf("the store refused the result: %w", err)}
		case err == nil && applied[i]:
			hints.addChange(p.change)
			p.done <- writeResult{applied: true}
		default:
			p.done <- writeResult{}
		}
	}
	_ = r.store.Announce(ctx, hints...) // it fails only in a caller's transaction
}

var errNotApplied = errors.New("not applied")

// writeAlone writes a change in a transaction of its own, as the user's writes may
// fail and a child's unique key may have to wait.
func (t *task) writeAlone(change *engine.Change, writes []func(context.Context, *sql.Tx) error) (result writeResult) {
	select {
	case t.ownTxs <- struct{}{}:
		defer func() { <-t.ownTxs }()
	case <-t.life.Done():
		return result
	}
	ctx, cancel := context.WithTimeout(t.life, t.timeout()+patience)
	defer cancel()
	err := t.store.Atomically(ctx, t.holdLimit(), func(tx store.Store) error {
		applied, err := tx.Apply(ctx, []*engine.Change{change})
		switch {
		case err == nil && !applied[0]:
			return errNotApplied
		case err != nil || len(writes) == 0:
			return err
		}
		ctx, cancel := context.WithTimeoutCause(ctx, t.holdLimit(), fmt.Errorf("it took more than half a lease (%s)", t.holdLimit()))
		defer cancel()
		result.refused, err = tx.Call(ctx, func(ctx context.Context, tx *sql.Tx) error {
			for _, write := range writes {
				if err := guard(func() error { return write(ctx, tx) }); err != nil {
					return err
				}
			}
			return nil
		})
		result.late = result.refused != nil && ctx.Err() != nil
		return errors.Join(err, result.refused)
	})
	switch {
	case result.refused != nil:
		result.refused = fmt.Errorf("OnCommit: %w", result.refused)
	case err == nil:
		result.applied = true
		_ = t.own().published(ctx, change)
	case refusal(err) || t.store.Rejected(err): // a child's key is held, or a deferred constraint failed
		result.refused = fmt.Errorf("commit: %w", err)
	}
	return result
}
