package sqlstore

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/pawl/pawl/internal/engine"
)

func uniqueName(jobType, key string) string { return "unique\t" + jobType + "\t" + key }
func uniqueOf(job *engine.Job) string       { return uniqueName(job.Type, job.Origin.UniqueKey) }
func hasUnique(job *engine.Job) bool        { return job.Origin.UniqueKey != "" }

const orderPrefix = "order\t"

func orderOf(job *engine.Job) string { return orderPrefix + job.OrderKey }
func idOf(job *engine.Job) string    { return job.ID }

func keyColumns(jobs []*engine.Job, name func(*engine.Job) string) []Column {
	return []Column{text("name", jobs, name), id("job_id", jobs, idOf)}
}

// takeUniqueKeys gives each job its unique key, or returns the job that holds it.
func (s *Store) takeUniqueKeys(ctx context.Context, jobs []*engine.Job) ([]*engine.Job, error) {
	asker := map[string]*engine.Job{} // the first job to ask for each key
	for _, job := range slices.Backward(jobs) {
		if hasUnique(job) {
			asker[uniqueOf(job)] = job
		}
	}
	holder := map[string]*engine.Job{}
	if err := s.resolveKeys(ctx, asker, holder); err != nil {
		return nil, err
	}
	holders := make([]*engine.Job, len(jobs))
	for i, job := range jobs {
		if hasUnique(job) && holder[uniqueOf(job)].ID != job.ID {
			holders[i] = holder[uniqueOf(job)]
		}
	}
	return holders, nil
}

// resolveKeys finds a holder for each key. One that was held may be free a statement
// later, and is then tried again. Keys are always taken in order, from none, so that
// two adds cannot wait for each other.
func (s *Store) resolveKeys(ctx context.Context, asker, holder map[string]*engine.Job) error {
	savepoint := func(command string) error {
		if len(asker) < 2 {
			return nil
		}
		return s.exec(ctx, command+` pawl_keys`)
	}
	for len(holder) < len(asker) {
		if err := savepoint(`SAVEPOINT`); err != nil {
			return err
		}
		open := where(slices.Sorted(maps.Keys(asker)), func(name string) bool { return holder[name] == nil })
		var stale []string
		for names := range slices.Chunk(open, batch) {
			if err := s.tryUniqueKeys(ctx, names, asker, holder); err != nil {
				return err
			}
			stale = append(stale, where(names, func(name string) bool { return holder[name] == nil })...)
		}
		if len(stale) > 0 {
			maps.DeleteFunc(holder, func(name string, job *engine.Job) bool { return job == asker[name] })
			if err := savepoint(`ROLLBACK TO`); err != nil {
				return err
			}
		}
		// A key that is stale has expired, or its job was deleted by hand.
		if err := cmp.Or(savepoint(`RELEASE`), s.at("keys", 1, `
			DELETE FROM ?keys AS k WHERE ?row IN (SELECT place FROM ?0) AND (expires_at BETWEEN 1 AND ?now
				OR (SELECT id FROM ?jobs WHERE id = k.job_id) IS NULL AND (SELECT id FROM ?ended WHERE id = k.job_id) IS NULL)`,
			Column{Name: "name", Texts: stale})(ctx)); err != nil {
			return err
		}
	}
	return nil
}

// tryUniqueKeys never locks the row of a key that is held: the caller's transaction
// may stay open for long, and the holder must be free to end meanwhile.
func (s *Store) tryUniqueKeys(ctx context.Context, names []string, asker, holder map[string]*engine.Job) error {
	taken, err := all[string](ctx, s, `
		INSERT INTO ?keys (name, job_id) SELECT * FROM ?0 WHERE true ON CONFLICT DO NOTHING RETURNING name`,
		s.rows(Column{Name: "name", Texts: names}, id("job_id", names, func(name string) string { return asker[name].ID })))
	for _, name := range taken {
		holder[name] = asker[name]
	}
	names = where(names, func(name string) bool { return holder[name] == nil })
	if err != nil || len(names) == 0 {
		return err
	}
	ids, err := all[string](ctx, s, `
		SELECT job_id FROM ?keys WHERE ?row IN (SELECT place FROM ?0) AND expires_at NOT BETWEEN 1 AND ?now`,
		s.places("keys", 1, Column{Name: "name", Texts: names}))
	if err != nil {
		return err
	}
	found, err := s.Get(ctx, ids...)
	for _, job := range found {
		if job.Phase != engine.Done || job.Origin.UniqueFor > 0 {
			holder[uniqueOf(job)] = job
		}
	}
	return err
}

// retakeUniqueKey gives a dead letter that is retried its key back.
func (s *Store) retakeUniqueKey(ctx context.Context, job *engine.Job) error {
	jobs := []*engine.Job{job}
	if err := s.remove("keys", keyColumns(jobs, uniqueOf)...)(ctx); err != nil {
		return err
	}
	holders, err := s.takeUniqueKeys(ctx, jobs)
	if err == nil && holders[0] != nil {
		return fmt.Errorf("%w: job %s holds the unique key %q", engine.ErrConflict, holders[0].ID, job.Origin.UniqueKey)
	}
	return err
}

// releaseUniqueKeys frees the keys of jobs that have ended, or says when they will be free.
func (s *Store) releaseUniqueKeys(ended []*engine.Job) step {
	freed := where(ended, func(j *engine.Job) bool { return hasUnique(j) && j.Origin.UniqueFor == 0 })
	kept := where(ended, func(j *engine.Job) bool { return hasUnique(j) && j.Origin.UniqueFor > 0 })
	until := number("until", kept, func(j *engine.Job) engine.Time { return j.UpdatedAt.Add(j.Origin.UniqueFor) })
	return func(ctx context.Context) error {
		return inTurn(ctx,
			s.remove("keys", keyColumns(freed, uniqueOf)...),
			s.at("keys", 2, `UPDATE ?keys AS k SET expires_at = c.until FROM ?0 WHERE k.?row = c.place AND k.expires_at = 0`,
				append(keyColumns(kept, uniqueOf), until)...),
		)
	}
}

const holderOfKey = `SELECT job_id FROM ?keys WHERE name = ?0 AND expires_at NOT BETWEEN 1 AND ?now`

// UniqueHolder implements store.Reports.
func (s *Store) UniqueHolder(ctx context.Context, jobType, key string) (string, error) {
	return first[string](ctx, s, holderOfKey, uniqueName(jobType, key))
}

// OrderHolder implements store.Reports.
func (s *Store) OrderHolder(ctx context.Context, key string) (string, error) {
	return first[string](ctx, s, holderOfKey, orderPrefix+key)
}

// NextInLine implements store.Work.
func (s *Store) NextInLine(ctx context.Context, keys []string) ([]*engine.Job, error) {
	if len(keys) == 0 {
		return nil, nil
	}
	ids, err := all[string](ctx, s, `
		SELECT coalesce(CAST((
			SELECT id FROM ?jobs WHERE phase = 'blocked' AND order_key = c.name ORDER BY seq LIMIT 1
		) AS text), '')
		FROM ?0 WHERE (SELECT job_id FROM ?keys WHERE name = ?1 || c.name) IS NULL`,
		s.rows(Column{Name: "name", Texts: keys}), orderPrefix)
	if err != nil {
		return nil, err
	}
	return s.Get(ctx, where(ids, func(id string) bool { return id != "" })...)
}
