package sqlstore

import (
	"cmp"
	"context"
	"slices"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/schema"

	"github.com/pawl/pawl/internal/engine"
	"github.com/pawl/pawl/internal/store"
)

// List implements store.Reports.
func (s *Store) List(ctx context.Context, filter store.Filter) (jobs []*engine.Job, err error) {
	err = s.snapshot(ctx, func(s *Store) error {
		filter.Before = cmp.Or(filter.Before, highestID)
		ids, err := (&search{Store: s, Filter: filter, tags: tags(filter)}).run(ctx)
		if err != nil {
			return err
		}
		slices.Sort(ids)
		jobs, err = s.Get(ctx, ids[max(0, len(ids)-filter.Limit):]...)
		return err
	})
	slices.SortFunc(jobs, func(a, b *engine.Job) int { return cmp.Compare(b.ID, a.ID) })
	return jobs, err
}

// search finds ids among which are the newest matches. It picks the index itself,
// as neither planner knows how jobs are spread over lanes and tags: it reads the
// few jobs of a tag or of some lanes, or else goes back from the newest job, which
// soon fills a page when many match.
type search struct {
	*Store
	store.Filter
	tags []string
}

const (
	fewLanes = 100
	fewJobs  = 10_000
)

// part is the lanes of one table that match.
type part struct {
	table bun.Safe
	lanes []string
}

func (q *search) run(ctx context.Context) ([]string, error) {
	live, err := q.partOf(ctx, "jobs")
	if err != nil {
		return nil, err
	}
	ended, err := q.partOf(ctx, "ended")
	if err != nil {
		return nil, err
	}
	switch byTag, err := q.tagIsBest(ctx, live, ended); {
	case err != nil:
		return nil, err
	case byTag:
		return q.byTag(ctx, live, ended)
	}
	ids, err := q.byLanes(ctx, live)
	if err != nil {
		return nil, err
	}
	if len(ended.lanes) > fewLanes {
		more, err := q.byLanes(ctx, ended)
		return append(ids, more...), err
	}
	for _, lane := range ended.lanes {
		// A range in place of an equality leaves only the lane index to give this order.
		more, err := all[string](ctx, q.Store, `
			SELECT id FROM ?ended AS j WHERE lane >= ?0 AND (lane, id) < (?0, ?1) AND ?2
			ORDER BY lane DESC, id DESC LIMIT (SELECT ?3)`, lane, q.Before, q.rest(q.tags), q.Limit)
		if err != nil {
			return nil, err
		}
		ids = append(ids, more...)
	}
	return ids, nil
}

func (q *search) partOf(ctx context.Context, table string) (part, error) {
	p := part{table: q.table(table)}
	lanes, err := q.lanes(ctx, p.table, spanOf())
	for _, lane := range lanes {
		if matches(q.Phase, lane.Phase) && matches(q.Queue, lane.Queue) && matches(q.Type, lane.Type) &&
			matches(q.Reason, lane.Reason) && (matches(q.Status, lane.Status) || lane.Phase == engine.Running) {
			p.lanes = append(p.lanes, laneName(lane))
		}
	}
	return p, err
}

func matches[T ~string](want, have T) bool { return want == "" || want == have }

// rest is the condition on job j that its lane does not settle.
func (q *search) rest(tags []string) schema.QueryAppender {
	condition := bun.SafeQuery(`?0 IN ('', j.status)`, q.Status)
	for _, tag := range tags {
		condition = bun.SafeQuery(`?0 AND (SELECT true FROM ?tags WHERE tag = ?1 AND job_id = j.id)`, condition, tag)
	}
	return condition
}

// few reports whether a column of a table has fewer than fewJobs rows with the values.
func (q *search) few(ctx context.Context, table bun.Safe, column bun.Ident, values []string) (bool, error) {
	if len(values) == 0 {
		return true, nil
	}
	return first[bool](ctx, q.Store, `
		SELECT count(*) < ?3 FROM (SELECT 1 FROM ?0 WHERE ?1 IN (?2) ORDER BY ?1 LIMIT (SELECT ?3)) AS some_rows`,
		table, column, bun.List(values), fewJobs)
}

func (q *search) tagIsBest(ctx context.Context, parts ...part) (bool, error) {
	if len(q.tags) == 0 {
		return false, nil
	}
	if few, err := q.few(ctx, q.table("tags"), "tag", q.tags[:1]); few || err != nil {
		return few, err
	}
	for _, p := range parts {
		if few, err := q.few(ctx, p.table, "lane", p.lanes); !few || err != nil {
			return true, err
		}
	}
	return false, nil
}

// Here and below, wrapping a column in an expression keeps a query off its index.
func (q *search) byTag(ctx context.Context, parts ...part) ([]string, error) {
	matches := bun.SafeQuery(`false`)
	for _, p := range parts {
		if len(p.lanes) > 0 {
			matches = bun.SafeQuery(`?0 OR (SELECT true FROM ?1 AS j WHERE id = t.job_id AND lane || '' IN (?2) AND ?3)`,
				matches, p.table, bun.List(p.lanes), q.rest(q.tags[1:]))
		}
	}
	return all[string](ctx, q.Store, `
		SELECT job_id FROM ?tags AS t WHERE tag = ?0 AND job_id < ?1 AND (?2) ORDER BY job_id DESC LIMIT (SELECT ?3)`,
		q.tags[0], q.Before, matches, q.Limit)
}

func (q *search) byLanes(ctx context.Context, p part) (ids []string, err error) {
	few, err := q.few(ctx, p.table, "lane", p.lanes)
	if err != nil || len(p.lanes) == 0 {
		return nil, err
	}
	query := q.db.NewSelect().Conn(q.conn).TableExpr("? AS j", p.table).Column("id").Where("?", q.rest(q.tags)).Limit(int64(q.Limit))
	if few {
		query.Where("lane IN (?) AND coalesce(id, id) < ?", bun.List(p.lanes), q.Before).OrderExpr("coalesce(id, id) DESC")
	} else {
		query.Where("lane || '' IN (?) AND id < ?", bun.List(p.lanes), q.Before).OrderExpr("id DESC")
	}
	err = query.Scan(ctx, &ids)
	return ids, err
}
