package sqlstore

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"github.com/pawl/pawl/internal/engine"
	"github.com/pawl/pawl/internal/store"
)

// Claim implements store.Work.
func (s *Store) Claim(ctx context.Context, claim store.Claim) (claimed store.Claimed, err error) {
	err = s.write(ctx, !claim.Limited, func(s *Store) error {
		if claim.Limited {
			claimed, err = s.claimLimited(ctx, claim)
		} else {
			claimed.Jobs, err = s.claim(ctx, claim)
		}
		return err
	})
	if err != nil {
		return store.Claimed{}, err
	}
	return claimed, nil
}

func (s *Store) claim(ctx context.Context, claim store.Claim) ([]*engine.Job, error) {
	// A ready job's wake_at is its expiry. Such a job is left to the timers.
	condition := `(wake_at = 0 OR wake_at > ?now) AND (home IN ('', ?0) OR home NOT IN (SELECT id FROM ?nodes))`
	var from store.Place
	if claim.From != nil {
		from, condition = *claim.From, condition+` AND priority = ?1 AND ready_at >= ?2`
	}
	chosen := bun.SafeQuery(s.sql.Claim, s.rows(text("lane", claim.Lanes, laneName)), claim.Limit,
		bun.SafeQuery(condition, claim.Node, from.Priority, from.ReadyAt))
	jobs, err := all[*engine.Job](ctx, s, `
		UPDATE ?jobs AS j SET phase = 'running', owner = ?0, wake_at = 0, version = version + 1 ?1
		RETURNING `+liveColumns, claim.Node, chosen)
	slices.SortFunc(jobs, func(a, b *engine.Job) int {
		return cmp.Or(cmp.Compare(b.Priority, a.Priority), cmp.Compare(a.ReadyAt, b.ReadyAt), cmp.Compare(a.Seq, b.Seq))
	})
	return jobs, err
}

// burst is how much unused rate a queue may save up, which covers the time
// between two claims.
const burst = 50 * time.Millisecond

// claimLimited takes the queue's row, so that nodes count and claim in turn.
func (s *Store) claimLimited(ctx context.Context, claim store.Claim) (claimed store.Claimed, err error) {
	queue, err := first[store.Queue](ctx, s, `SELECT * FROM ?queues WHERE name = ?0 ?for_update`, claim.Queue)
	if err != nil || queue.Paused {
		return claimed, err
	}
	if queue.MaxRunning > 0 {
		running, err := s.countIn(ctx, engine.Running, claim.Queue, queue.MaxRunning)
		if claim.Limit = min(claim.Limit, queue.MaxRunning-running); claim.Limit == 0 || err != nil {
			return claimed, err
		}
	}
	if queue.Rate == 0 {
		claimed.Jobs, err = s.claim(ctx, claim)
		return claimed, err
	}
	now, err := first[engine.Time](ctx, s, `SELECT ?now`)
	if err != nil || now < queue.NextStart {
		return store.Claimed{Wait: queue.NextStart.Sub(now)}, err
	}
	start := max(queue.NextStart, now.Add(-burst))
	allowed := 1 + int(now.Sub(start).Seconds()*queue.Rate)
	claim.Limit = min(claim.Limit, allowed)
	if claimed.Jobs, err = s.claim(ctx, claim); len(claimed.Jobs) == 0 {
		return claimed, err
	}
	next := start.Add(time.Duration(float64(len(claimed.Jobs)) / queue.Rate * float64(time.Second)))
	if len(claimed.Jobs) == allowed {
		claimed.Wait = next.Sub(now)
	}
	return claimed, s.exec(ctx, `UPDATE ?queues SET next_start = ?1 WHERE name = ?0`, claim.Queue, next)
}

// Length implements store.Reports.
func (s *Store) Length(ctx context.Context, queue string, limit int, lock bool) (int, error) {
	if lock {
		if err := s.lock(ctx, "length "+queue); err != nil {
			return 0, err
		}
	}
	// One statement, so that a job that changes phase is counted once.
	var from, to Column
	from.Name, to.Name = "low", "high"
	for _, phase := range []engine.Phase{engine.Scheduled, engine.Ready, engine.Running, engine.Waiting, engine.Blocked} {
		in := spanOf(string(phase), queue)
		from.Texts, to.Texts = append(from.Texts, in.from), append(to.Texts, in.to)
	}
	return first[int](ctx, s, `
		SELECT CAST(sum((
			SELECT count(*) FROM (
				SELECT 1 FROM ?jobs WHERE lane >= c.low AND lane < c.high ORDER BY lane LIMIT (SELECT ?1)
			) AS some_jobs
		)) AS bigint) FROM ?0`, s.rows(from, to), limit)
}
