package orchestrator

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/pawl/pawl/internal/engine"
	"github.com/pawl/pawl/internal/store"
)

// writeResult is neither applied nor refused when the job was busy or had changed,
// or when no answer came.
type writeResult struct {
	applied bool
	// refused is set when this change can never be written.
	refused error
	// late says that it was refused because the user's writes ran out of time.
	late bool
}

// writeGathered is the group commit.
func (r *runner) writeGathered(commits []*commit) {
	ctx, cancel := context.WithTimeout(r.life, r.timeout())
	defer cancel()
	changes := make([]*engine.Change, len(commits))
	for i, c := range commits {
		changes[i] = c.change
	}
	applied, err := r.store.Apply(ctx, changes)
	rejected := err != nil && r.store.Rejected(err)
	if rejected && len(commits) > 1 { // only the one at fault should fail
		for i := range commits {
			r.writeGathered(commits[i : i+1])
		}
		return
	}
	if err != nil && !rejected {
		r.log.WarnContext(ctx, "cannot commit; trying again", "jobs", len(commits), "error", err)
	}
	var hints hintSet
	for i, c := range commits {
		if c.result = (writeResult{applied: err == nil && applied[i]}); c.result.applied {
			hints.addChange(c.change)
		} else if rejected {
			c.result.refused = fmt.Errorf("the store refused the result: %w", err)
		}
	}
	_ = r.store.Announce(ctx, hints...) // it fails only in a caller's transaction
	for _, c := range commits {
		if c.answered != nil {
			close(c.answered)
		} else {
			r.dispatch(c.task)
		}
	}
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
		var hints hintSet
		hints.addChange(change)
		_ = t.store.Announce(ctx, hints...)
	case refusal(err) || t.store.Rejected(err): // a child's key is held, or a deferred constraint failed
		result.refused = fmt.Errorf("commit: %w", err)
	}
	return result
}
