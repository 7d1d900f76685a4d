package sqlstore

import (
	"cmp"
	"context"
	"slices"

	"github.com/uptrace/bun"

	"github.com/pawl/pawl/internal/engine"
	"github.com/pawl/pawl/internal/store"
)

// List implements store.Reports.
func (s *Store) List(ctx context.Context, filter store.Filter) (jobs []*engine.Job, err error) {
	err = s.snapshot(ctx, func(s *Store) error {
		var ids []string
		for _, table := range []string{"jobs", "ended"} {
			found, err := s.listIn(ctx, table, filter)
			if err != nil {
				return err
			}
			ids = append(ids, found...)
		}
		slices.Sort(ids)
		jobs, err = s.Get(ctx, ids[max(0, len(ids)-filter.Limit):]...)
		return err
	})
	slices.SortFunc(jobs, func(a, b *engine.Job) int { return cmp.Compare(b.ID, a.ID) })
	return jobs, err
}

// The bounds within which lanes are read one by one. Beyond them a filter matches
// so much that reading the table from its newest job soon fills a page.
const (
	fewLanes = 100
	fewJobs  = 20000
)

// listIn returns ids from one table, among which are its newest matches. It picks
// the index itself, as neither planner knows how jobs are spread over lanes.
func (s *Store) listIn(ctx context.Context, name string, f store.Filter) ([]string, error) {
	table, before := s.table(name), cmp.Or(f.Before, highestID)
	query := s.db.NewSelect().Conn(s.conn).TableExpr("? AS j", table).Column("j.id").Limit(int64(f.Limit))
	if f.Status != "" {
		query.Where("j.status = ?", f.Status)
	}
	lanes, err := s.lanesMatching(ctx, table, f)
	if len(lanes) == 0 {
		return nil, err
	}
	var ids []string
	// Adding '' to the lane keeps a query off the lane index.
	const inLanes = "j.lane || '' IN (?)"
	if tags := tags(f); len(tags) > 0 {
		query.Join("JOIN ?tags AS t ON t.job_id = j.id").Where("t.tag = ? AND t.job_id < ?", tags[0], before)
		for _, tag := range tags[1:] {
			query.Where("EXISTS (SELECT 1 FROM ?tags WHERE tag = ? AND job_id = j.id)", tag)
		}
		err := query.Where(inLanes, bun.List(lanes)).OrderExpr("t.job_id DESC").Scan(ctx, &ids)
		return ids, err
	}
	query.Where("j.id < ?", before)
	if name == "ended" && len(lanes) <= fewLanes {
		for _, lane := range lanes {
			// A range in place of an equality leaves only the lane index to give this order.
			found, err := all[string](ctx, s, `
				SELECT id FROM ?ended WHERE lane >= ?0 AND (lane, id) < (?0, ?1) ORDER BY lane DESC, id DESC LIMIT (SELECT ?2)`,
				lane, before, f.Limit)
			if err != nil {
				return nil, err
			}
			ids = append(ids, found...)
		}
		return ids, nil
	}
	size, err := first[int](ctx, s, `SELECT count(*) FROM (SELECT 1 FROM ?0 WHERE lane IN (?1) ORDER BY lane LIMIT ?2) AS some_jobs`,
		table, bun.List(lanes), fewJobs)
	if err != nil {
		return nil, err
	}
	if size < fewJobs {
		query.Where("j.lane IN (?)", bun.List(lanes)).OrderExpr("j.id || '' DESC")
	} else {
		query.Where(inLanes, bun.List(lanes)).OrderExpr("j.id DESC")
	}
	err = query.Scan(ctx, &ids)
	return ids, err
}

func (s *Store) lanesMatching(ctx context.Context, table bun.Safe, f store.Filter) ([]string, error) {
	lanes, err := s.lanes(ctx, table, spanOf())
	var names []string
	for _, lane := range lanes {
		if matches(f.Phase, lane.Phase) && matches(f.Queue, lane.Queue) && matches(f.Type, lane.Type) &&
			matches(f.Reason, lane.Reason) && (matches(f.Status, lane.Status) || lane.Phase == engine.Running) {
			names = append(names, laneName(lane))
		}
	}
	return names, err
}

func matches[T ~string](want, have T) bool { return want == "" || want == have }
