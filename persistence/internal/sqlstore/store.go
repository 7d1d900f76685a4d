// Package sqlstore implements store.Store on bun, once for both databases.
//
// bun writes arguments into a statement's text. ?0 and ?1 are arguments, and
// words such as ?jobs are the names that [Store.name] defines.
package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/uptrace/bun"

	"github.com/pawl/pawl/internal/opaque"
	"github.com/pawl/pawl/internal/store"
	"github.com/pawl/pawl/migrations"
)

// Options are set by the options of package persistence.
type Options struct {
	Prefix, Schema string
	PollOnly       bool
}

// Store is a pool, or one transaction in it.
type Store struct {
	*shared
	conn    bun.IConn
	tx      *sql.Tx // set in a transaction of the store's own
	foreign bool    // set in a caller's
	urgent  bool    // its transactions do not wait in line
}

type shared struct {
	Options
	db         *bun.DB
	dialect    Dialect
	sql        Statements
	migrations []migrations.Migration
	bus        bus
	clock      func() time.Time
	// line lets one transaction at a time ask for a database that has one writer, in
	// order of arrival. An urgent one then has just that one ahead of it.
	line chan struct{}
}

var _ store.Store = (*Store)(nil)

// New makes a store on a pool. It does no I/O.
func New[Option opaque.Holder[func(*Options)]](pool *sql.DB, dialect Dialect, options []Option) (*Store, error) {
	s := &Store{conn: dialect.Wrap(pool), shared: &shared{
		Options: Options{Prefix: migrations.DefaultPrefix},
		db:      bun.NewDB(pool, dialect.Bun(), bun.WithDiscardUnknownColumns()), dialect: dialect, sql: dialect.SQL(),
		clock: time.Now, line: make(chan struct{}, 1),
	}}
	for _, option := range options {
		if set := opaque.Get(option); set != nil {
			set(&s.Options)
		}
	}
	s.name()
	var err error
	s.migrations, err = migrations.List(dialect.Database(), s.Prefix, s.Schema)
	return s, err
}

// The columns of a job record. An ended job has no use for some.
const (
	sharedColumns = `id, seq, type, queue, priority, order_key, created_at, origin, status, home, version, mail,
		updated_at, walk, data, inbox, history`
	liveColumns  = sharedColumns + `, phase, owner, ready_at, wake_at`
	endedColumns = sharedColumns + `, 'done' AS phase, '' AS owner, 0 AS ready_at, 0 AS wake_at`
)

// name defines the words that statements use.
func (s *Store) name() {
	for _, table := range []string{
		"migrations", "revision", "jobs", "ended", "pages", "tags", "keys", "children",
		"chores", "nodes", "graphs", "queues", "schedules", "activity",
	} {
		s.db = s.db.WithNamedArg(table, s.table(table))
	}
	now := appender(func(b []byte) []byte {
		if s.sql.Now != "" {
			return append(b, s.sql.Now...)
		}
		return strconv.AppendInt(b, s.clock().UnixMicro(), 10)
	})
	s.db = s.db.WithNamedArg("now", now).
		WithNamedArg("row", bun.Safe(s.sql.Row)).
		WithNamedArg("for_update", bun.Safe(s.sql.ForUpdate)).
		WithNamedArg("skip_locked", bun.Safe(s.sql.SkipLocked))
}

func (s *shared) table(name string) bun.Safe {
	if s.Schema == "" {
		return bun.Safe(s.Prefix + name)
	}
	return bun.Safe(`"` + s.Schema + `".` + s.Prefix + name)
}

// DB returns the pool.
func (s *Store) DB() *sql.DB { return s.db.DB }

// Close sends the hints that are pending and frees what the dialect opened.
func (s *Store) Close() error {
	s.bus.flush()
	return s.dialect.Close()
}

// SetClock implements store.Store.
func (s *Store) SetClock(now func() time.Time) { s.clock = now }

// Rejected implements store.Store.
func (s *Store) Rejected(err error) bool { return s.dialect.Rejected(err) }

func (s *Store) raw(query string, args ...any) *bun.RawQuery {
	return s.db.NewRaw(query, args...).Conn(s.conn)
}

func (s *Store) exec(ctx context.Context, query string, args ...any) error {
	_, err := s.raw(query, args...).Exec(ctx)
	return err
}

// all returns every row of a query.
func all[T any](ctx context.Context, s *Store, query string, args ...any) ([]T, error) {
	var rows []T
	err := s.raw(query, args...).Scan(ctx, &rows)
	return rows, err
}

// first returns the first row of a query, or the zero value.
func first[T any](ctx context.Context, s *Store, query string, args ...any) (T, error) {
	rows, err := all[T](ctx, s, query, args...)
	if len(rows) == 0 {
		var none T
		return none, err
	}
	return rows[0], err
}

// Within implements store.Store.
func (s *Store) Within(tx store.Conn) store.Store {
	if wrapped, ok := tx.(bun.Tx); ok { // which would look for arguments in the text again
		tx = wrapped.Tx
	} else if wrapped, ok := tx.(*bun.Tx); ok {
		tx = wrapped.Tx
	}
	return &Store{shared: s.shared, conn: s.dialect.Wrap(tx), foreign: true}
}

// Atomically implements store.Store.
func (s *Store) Atomically(ctx context.Context, patience time.Duration, do func(store.Store) error) error {
	return s.begin(ctx, patience, func(s *Store) error { return do(s) })
}

// briefly is the patience of the store's own transactions, which run no user code.
// It bounds how long a frozen node can hold a row.
const briefly = 5 * time.Second

// atomically runs several statements as one.
func (s *Store) atomically(ctx context.Context, do func(*Store) error) error {
	return s.begin(ctx, briefly, do)
}

// write runs statements that write, with no transaction where there is only one
// and the database can do without.
func (s *Store) write(ctx context.Context, single bool, do func(*Store) error) error {
	if single && s.sql.Lock != "" {
		return do(s)
	}
	return s.atomically(ctx, do)
}

// writeOne runs one statement that writes.
func (s *Store) writeOne(ctx context.Context, query string, args ...any) error {
	return s.write(ctx, true, func(s *Store) error { return s.exec(ctx, query, args...) })
}

func (s *Store) begin(ctx context.Context, patience time.Duration, do func(*Store) error) error {
	if s.tx != nil || s.foreign {
		return do(s)
	}
	if s.sql.Lock == "" && !s.urgent {
		select {
		case s.line <- struct{}{}:
			defer func() { <-s.line }()
		case <-ctx.Done():
			return fmt.Errorf("wait for another writer: %w", ctx.Err())
		}
	}
	tx, err := s.dialect.Begin(ctx, patience)
	if err != nil {
		return err
	}
	return s.finish(tx, do)
}

// snapshot runs several reads on one view of the database.
func (s *Store) snapshot(ctx context.Context, do func(*Store) error) error {
	if s.tx != nil || s.foreign {
		return do(s)
	}
	tx, err := s.db.DB.BeginTx(ctx, &sql.TxOptions{ReadOnly: true, Isolation: sql.LevelRepeatableRead})
	if err != nil {
		return err
	}
	return s.finish(tx, func(s *Store) error {
		if s.sql.Snapshot != "" {
			if err := s.exec(ctx, s.sql.Snapshot); err != nil {
				return err
			}
		}
		return do(s)
	})
}

func (s *Store) finish(tx *sql.Tx, do func(*Store) error) error {
	defer func() { _ = tx.Rollback() }()
	if err := do(&Store{shared: s.shared, conn: s.dialect.Wrap(tx), tx: tx}); err != nil {
		return err
	}
	return tx.Commit()
}

// lock takes a named lock until the transaction ends.
func (s *Store) lock(ctx context.Context, name string) error {
	if s.sql.Lock == "" {
		return nil
	}
	return s.exec(ctx, s.sql.Lock, string(s.table(""))+name)
}

// Call implements store.Store.
func (s *Store) Call(ctx context.Context, write func(context.Context, *sql.Tx) error) (refused, err error) {
	refused = write(ctx, s.tx)
	// Whatever the function says, only the connection knows whether it was lost,
	// or whether an error that spoilt the transaction was swallowed.
	probe := s.exec(ctx, `SELECT 1`)
	switch {
	case probe == nil:
		return refused, nil
	case ctx.Err() != nil:
		return errors.Join(refused, context.Cause(ctx)), nil
	case !s.Rejected(probe) && !errors.Is(probe, sql.ErrTxDone):
		return nil, probe
	case refused != nil:
		return refused, nil
	default:
		return fmt.Errorf("it returned nil, but the transaction cannot go on: %w", probe), nil
	}
}
