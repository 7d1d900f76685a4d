package sqlstore

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/pawl/pawl/internal/engine"
)

type change = *engine.Change

// Apply implements store.Jobs.
func (s *Store) Apply(ctx context.Context, changes []*engine.Change) ([]bool, error) {
	// The statements answer with ids, so each job may be in them once. A node that has
	// lost a job and claimed it again can send two changes, of which the older is stale.
	newest := make(map[string]int, len(changes))
	for i, c := range changes {
		if other, twice := newest[c.Job.ID]; !twice || c.Was.Version > changes[other].Was.Version {
			newest[c.Job.ID] = i
		}
	}
	if len(newest) == len(changes) {
		return s.apply(ctx, changes)
	}
	var sent []change
	places := slices.Sorted(maps.Values(newest))
	for _, i := range places {
		sent = append(sent, changes[i])
	}
	written, err := s.apply(ctx, sent)
	applied := make([]bool, len(changes))
	for i, ok := range written {
		applied[places[i]] = ok
	}
	return applied, err
}

func (s *Store) apply(ctx context.Context, changes []change) ([]bool, error) {
	applied := make([]bool, 0, len(changes))
	runs := batches(changes, func(c change) int { return len(c.Job.Data) })
	err := s.write(ctx, len(runs) == 1 && !slices.ContainsFunc(changes, hasEffects), func(s *Store) error {
		for _, run := range runs {
			ids, err := s.writeRows(ctx, run)
			if err != nil {
				return err
			}
			written := setOf(ids)
			for _, c := range run {
				applied = append(applied, written[c.Job.ID])
			}
			if err := s.effects(ctx, where(run, func(c change) bool { return written[c.Job.ID] && hasEffects(c) })); err != nil {
				return err
			}
		}
		return nil
	})
	return applied, err
}

// hasEffects reports whether a change touches more than its job's row.
func hasEffects(c change) bool {
	return len(c.Chores) > 0 || len(c.Spawns) > 0 || c.Page != "" || c.CancelChildren || c.TakeOrderKey ||
		c.Was.Phase == engine.Done || ends(c) && hasUnique(&c.Job)
}

func (s *Store) writeRows(ctx context.Context, changes []change) ([]string, error) {
	for _, c := range changes {
		if c.Was.Phase == engine.Done {
			if err := s.revive(ctx, c); err != nil {
				return nil, err
			}
		}
	}
	going, ending := where(changes, func(c change) bool { return !ends(c) }), where(changes, ends)
	goingRows, endingRows := s.rows(changeColumns(going)...), s.rows(changeColumns(ending)...)
	run := func(statement string, changes []change) ([]string, error) {
		if len(changes) == 0 {
			return nil, nil
		}
		return all[string](ctx, s, statement, goingRows, endingRows)
	}
	if s.sql.Both != "" && len(going) > 0 && len(ending) > 0 {
		return run(s.sql.Both, changes)
	}
	moved, err := run(s.sql.Move, ending)
	if err == nil && s.sql.Both == "" {
		err = s.remove("jobs", Column{Name: "id", IsID: true, Texts: moved})(ctx)
	}
	if err != nil {
		return nil, err
	}
	updated, err := run(s.sql.Update, going)
	return append(moved, updated...), err
}

func ends(c change) bool { return c.Job.Phase == engine.Done }

// changeColumns is what the Apply statements read. History is only what is added,
// and data and inbox are empty where they stay as they were.
func changeColumns(changes []change) []Column {
	return []Column{
		id("id", changes, func(c change) string { return c.Job.ID }),
		number("was_version", changes, func(c change) int64 { return c.Was.Version }),
		number("was_mail", changes, func(c change) int64 { return c.Was.Mail }),
		number("version", changes, func(c change) int64 { return c.Job.Version }),
		number("mail", changes, func(c change) int64 { return c.Job.Mail }),
		number("updated_at", changes, func(c change) engine.Time { return c.Job.UpdatedAt }),
		number("ready_at", changes, func(c change) engine.Time { return c.Job.ReadyAt }),
		number("wake_at", changes, func(c change) engine.Time { return c.Job.WakeAt }),
		text("status", changes, func(c change) string { return string(c.Job.Status) }),
		text("phase", changes, func(c change) engine.Phase { return c.Job.Phase }),
		text("mark", changes, func(c change) string { return markOf(&c.Job) }),
		text("owner", changes, func(c change) string { return c.Job.Owner }),
		text("home", changes, func(c change) string { return c.Job.Home }),
		text("walk", changes, func(c change) string { return c.Job.Walk.JSON() }),
		number("paged", changes, func(c change) int { return len(c.Page) }),
		text("history", changes, func(c change) engine.History {
			if c.Page != "" {
				return ""
			}
			return c.Job.History[len(c.Was.History):]
		}),
		text("inbox", changes, func(c change) string {
			if slices.Equal(c.Job.Inbox, c.Was.Inbox) {
				return ""
			}
			return c.Job.Inbox.JSON()
		}),
		text("data", changes, func(c change) string {
			if c.Job.Data == c.Was.Data {
				return ""
			}
			return c.Job.Data
		}),
	}
}

// The parts of the Apply statements that both databases share. They read the
// change c and the job's row j.
const (
	Assignments = `
		version = c.version, mail = c.mail, updated_at = c.updated_at, ready_at = c.ready_at, wake_at = c.wake_at,
		status = c.status, phase = c.phase, mark = c.mark, owner = c.owner, home = c.home, walk = c.walk,
		history = CASE WHEN c.paged = 0 THEN j.history || c.history ELSE '' END,
		inbox = CASE WHEN c.inbox = '' THEN j.inbox ELSE c.inbox END,
		data = CASE WHEN c.data = '' THEN j.data ELSE c.data END`
	InsertEnded = `
		INSERT INTO ?ended (id, seq, type, queue, priority, order_key, created_at, origin,
			version, mail, updated_at, kept_at, status, mark, home, walk, history, inbox, data)`
	EndedValues = `
		j.id, j.seq, j.type, j.queue, j.priority, j.order_key, j.created_at, j.origin,
		c.version, c.mail, c.updated_at, c.updated_at AS kept_at, c.status, c.mark, c.home, c.walk, j.history || c.history AS history,
		CASE WHEN c.inbox = '' THEN j.inbox ELSE c.inbox END AS inbox,
		CASE WHEN c.data = '' THEN j.data ELSE c.data END AS data`
)

// revive moves a dead letter back among the live jobs, where a change can reach it.
// The key comes first, so that a refusal leaves the transaction as it was.
func (s *Store) revive(ctx context.Context, c change) error {
	if c.TakeUniqueKey {
		if err := s.retakeUniqueKey(ctx, &c.Job); err != nil {
			return err
		}
	}
	id := c.Job.ID
	err := s.exec(ctx, `INSERT INTO ?jobs (`+liveColumns+`) SELECT `+endedColumns+` FROM ?ended WHERE id = ?0`, id)
	if err != nil {
		return err
	}
	return s.exec(ctx, `DELETE FROM ?ended WHERE id = ?0`, id)
}

// effects writes what commits with changes that were applied.
func (s *Store) effects(ctx context.Context, changes []change) error {
	if len(changes) == 0 {
		return nil
	}
	jobs := func(keep func(change) bool) []*engine.Job {
		var jobs []*engine.Job
		for _, c := range where(changes, keep) {
			jobs = append(jobs, &c.Job)
		}
		return jobs
	}
	var chores []engine.Chore
	for _, c := range changes {
		chores = append(chores, c.Chores...)
		if err := s.spawn(ctx, c.Spawns); err != nil {
			return err
		}
	}
	ended := jobs(ends)
	return inTurn(ctx,
		s.addPages(where(changes, func(c change) bool { return c.Page != "" })),
		s.releaseUniqueKeys(ended),
		s.remove("keys", keyColumns(jobs(func(c change) bool { return c.FreeOrderKey }), orderOf)...),
		s.each(`INSERT INTO ?keys (name, job_id) SELECT * FROM ?0`, keyColumns(jobs(func(c change) bool { return c.TakeOrderKey }), orderOf)...),
		s.reportEndings(where(ended, isChild)),
		s.cancelChildren(jobs(func(c change) bool { return c.CancelChildren })),
		s.addChores(chores),
	)
}

func (s *Store) spawn(ctx context.Context, children []*engine.Job) error {
	if len(children) == 0 {
		return nil
	}
	holders, err := s.Insert(ctx, children)
	for _, holder := range holders {
		if holder != nil {
			return fmt.Errorf("spawn: %w: job %s holds the unique key %q", engine.ErrConflict, holder.ID, holder.Origin.UniqueKey)
		}
	}
	return err
}

func (s *Store) addPages(changes []change) step {
	columns := func(changes []change, back int) []Column {
		return []Column{
			id("job_id", changes, func(c change) string { return c.Job.ID }),
			number("number", changes, func(c change) int { return c.Job.Walk.Pages - 1 - back }),
		}
	}
	full := where(changes, func(c change) bool { return c.Job.Walk.Pages-1 > engine.KeptPages })
	return func(ctx context.Context) error {
		return inTurn(ctx,
			s.each(`INSERT INTO ?pages (job_id, number, entries) SELECT * FROM ?0`,
				append(columns(changes, 0), text("entries", changes, func(c change) engine.History { return c.Page }))...),
			s.remove("pages", columns(full, engine.KeptPages)...),
		)
	}
}
