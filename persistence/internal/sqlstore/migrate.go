package sqlstore

import (
	"context"
	"fmt"
	"time"

	"github.com/pawl/pawl/internal/store"
)

// schemaVersion returns how many migrations have been applied.
func (s *Store) schemaVersion(ctx context.Context) (int, error) {
	// Asking first keeps a missing table from spoiling a caller's transaction.
	exists, err := first[bool](ctx, s, s.sql.HasTable, string(s.table("migrations")), s.Prefix+"migrations")
	if !exists {
		return 0, err
	}
	var version, oldestReader int
	err = s.raw(`SELECT coalesce(max(version), 0), coalesce(max(oldest_reader), 0) FROM ?migrations`).
		Scan(ctx, &version, &oldestReader)
	if oldestReader > len(s.migrations) {
		err = fmt.Errorf("%w: its schema is version %d and this program knows up to %d; upgrade the program",
			store.ErrTooNew, version, len(s.migrations))
	}
	return version, err
}

// Check implements store.Store.
func (s *Store) Check(ctx context.Context) error {
	version, err := s.schemaVersion(ctx)
	if err == nil && version < len(s.migrations) {
		return fmt.Errorf("%w: its schema is version %d and this program needs %d; call Migrate, or run \"exporter migrate\"",
			store.ErrNotMigrated, version, len(s.migrations))
	}
	return err
}

// Migrate applies the missing migrations. The lock and the record of each belong to
// one transaction, so a process that dies halfway leaves nothing behind.
func (s *Store) Migrate(ctx context.Context) error {
	if s.Check(ctx) == nil {
		return nil
	}
	err := s.begin(ctx, time.Hour, func(s *Store) error {
		if err := s.lock(ctx, "migrate"); err != nil {
			return err
		}
		if err := s.makeSchema(ctx); err != nil {
			return err
		}
		version, err := s.schemaVersion(ctx)
		if err != nil {
			return err
		}
		for _, migration := range s.migrations[min(version, len(s.migrations)):] {
			if _, err := s.tx.ExecContext(ctx, migration.SQL); err != nil {
				return fmt.Errorf("%s: %w", migration.Name, err)
			}
		}
		return nil
	})
	if err != nil {
		return fmt.Errorf("migrate the job store: %w", err)
	}
	return nil
}

// makeSchema looks first, as IF NOT EXISTS needs the right to make one.
func (s *Store) makeSchema(ctx context.Context) error {
	if s.Schema == "" {
		return nil
	}
	if exists, err := first[bool](ctx, s, s.sql.HasSchema, s.Schema); exists || err != nil {
		return err
	}
	_, err := s.tx.ExecContext(ctx, `CREATE SCHEMA "`+s.Schema+`"`)
	return err
}
