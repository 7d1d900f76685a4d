package sqlstore

import (
	"context"

	"github.com/pawl/pawl/internal/engine"
	"github.com/pawl/pawl/internal/store"
)

const (
	lowestID  = "00000000-0000-0000-0000-000000000000"
	highestID = "ffffffff-ffff-ffff-ffff-ffffffffffff"
)

// Get implements store.Jobs. It reads both tables in one statement, since two
// could each miss a job that is moving between them.
func (s *Store) Get(ctx context.Context, ids ...string) ([]*engine.Job, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	return all[*engine.Job](ctx, s, `SELECT `+liveColumns+` FROM ?0 UNION ALL SELECT `+endedColumns+` FROM ?1`,
		s.lookup(s.table("jobs"), ids), s.lookup(s.table("ended"), ids))
}

// Lock implements store.Jobs.
func (s *Store) Lock(ctx context.Context, id string) (*engine.Job, engine.Time, error) {
	for {
		for _, query := range []string{
			`SELECT ` + liveColumns + ` FROM ?jobs WHERE id = ?0 ?for_update`,
			`SELECT ` + endedColumns + ` FROM ?ended WHERE id = ?0 ?for_update`,
		} {
			job, err := first[*engine.Job](ctx, s, query, id)
			if err != nil {
				return nil, 0, err
			}
			if job != nil {
				now, err := first[engine.Time](ctx, s, `SELECT ?now`)
				return job, now, err
			}
		}
		// It is in neither table, or moved while they were read.
		if found, err := s.Get(ctx, id); len(found) == 0 {
			return nil, 0, err
		}
	}
}

// Marks implements store.Work.
func (s *Store) Marks(ctx context.Context, ids []string) ([]store.Mark, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	return all[store.Mark](ctx, s, `SELECT id, owner, version, mail FROM ?0`, s.lookup(s.table("jobs"), ids))
}

// Pages implements store.Reports.
func (s *Store) Pages(ctx context.Context, id string) ([]store.Page, error) {
	return all[store.Page](ctx, s, `SELECT number, entries FROM ?pages WHERE job_id = ?0 ORDER BY number`, id)
}
