package orchestrator

import (
	"context"
	"database/sql"

	"github.com/pawl/pawl/jobs"
)

// Transaction is a caller's open transaction in the store's database: a *sql.Tx,
// a bun.Tx, or a pgx.Tx adapted by postgres.Tx.
type Transaction interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
	// Commit is never called. It keeps a pool from being passed by mistake.
	Commit() error
}

// Tx makes calls inside a caller's transaction: they take effect if and only if it
// commits. A job that it cancels or signals cannot move until it ends, so keep it short.
type Tx struct{ session session }

// WithTx returns the calls that can be made inside tx.
func (o *Orchestrator) WithTx(tx Transaction) Tx {
	return Tx{session{Orchestrator: o, store: o.store.Within(tx), foreign: true}}
}

// Add is [Orchestrator.Add] in the transaction.
func (t Tx) Add(ctx context.Context, request jobs.Request) (jobs.Info, error) {
	return t.session.add(ctx, request)
}

// AddMany is [Orchestrator.AddMany] in the transaction.
func (t Tx) AddMany(ctx context.Context, requests []jobs.Request) ([]jobs.Info, error) {
	return t.session.addMany(ctx, requests)
}

// Get is [Orchestrator.Get] in the transaction.
func (t Tx) Get(ctx context.Context, id string) (jobs.Info, error) { return t.session.info(ctx, id) }

// Find is [Orchestrator.Find] in the transaction.
func (t Tx) Find(ctx context.Context, jobType, uniqueKey string) (jobs.Info, error) {
	return t.session.find(ctx, jobType, uniqueKey)
}

// Cancel is [Orchestrator.Cancel] in the transaction.
func (t Tx) Cancel(ctx context.Context, id string) error { return t.session.cancel(ctx, id) }

// Signal is [Orchestrator.Signal] in the transaction.
func (t Tx) Signal(ctx context.Context, id, name string, payload any) error {
	return t.session.signal(ctx, id, name, payload)
}
