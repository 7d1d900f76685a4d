package main

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/pawl/pawl/persistence"
	"github.com/pawl/pawl/persistence/postgres"
	"github.com/pawl/pawl/persistence/sqlite"
)

const defaultDB = "exporter.db"

// jobStore is the database that --db, EXPORTER_DB or the default names.
func (a *app) jobStore() (database, error) {
	db, err := parseDatabase(cmp.Or(a.db, os.Getenv("EXPORTER_DB"), defaultDB))
	if err != nil || db.kind == "mysql" {
		return database{}, misuse(errors.New("--db must be a postgres:// URL or the path of a SQLite file"))
	}
	return db, nil
}

// openStore opens the job store as it is. The caller closes it.
func (a *app) openStore(ctx context.Context) (*persistence.Store, error) {
	db, err := a.jobStore()
	if err != nil {
		return nil, err
	}
	open := sqlite.Open
	if db.kind == "postgres" {
		open = postgres.Open
	}
	store, err := open(ctx, db.address)
	if err != nil {
		return nil, fmt.Errorf("open the job store: %w", err)
	}
	return store, nil
}

// openMigrated is openStore for the commands that add or run jobs.
func (a *app) openMigrated(ctx context.Context) (*persistence.Store, error) {
	store, err := a.openStore(ctx)
	if err != nil {
		return nil, err
	}
	if err := store.Migrate(ctx); err != nil {
		return nil, errors.Join(err, store.Close())
	}
	return store, nil
}

// spoolDir returns the folder for this job store's spooled files: within the one
// given, or else within the user's cache. The temporary folder comes last, since
// it may be held in memory.
func (a *app) spoolDir(within string) (string, error) {
	db, err := a.jobStore()
	if err != nil {
		return "", err
	}
	if within = cmp.Or(within, os.Getenv("EXPORTER_SPOOL")); within == "" {
		cache, err := os.UserCacheDir()
		if within = filepath.Join(cache, "pawl-exporter"); err != nil || os.MkdirAll(within, 0o700) != nil {
			within = filepath.Join(os.TempDir(), fmt.Sprintf("pawl-exporter-%d", os.Getuid()))
			// Only its owner can do the second, so nobody else has put it there.
			if err := cmp.Or(os.MkdirAll(within, 0o700), os.Chmod(within, 0o700)); err != nil {
				return "", fmt.Errorf("make the spool: %w; name a folder in EXPORTER_SPOOL", err)
			}
		}
	}
	return filepath.Join(absolute(within), fmt.Sprintf("%.8x", sha256.Sum256([]byte(db.identity())))), nil
}
