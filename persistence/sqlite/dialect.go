package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/dialect/sqlitedialect"
	"github.com/uptrace/bun/schema"
	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"github.com/pawl/pawl/migrations"
	"github.com/pawl/pawl/persistence/internal/sqlstore"
)

type dialect struct {
	pool, writer *sql.DB
	owned        bool
	// takeWriteLock is a write that changes nothing.
	takeWriteLock string
}

func (*dialect) Database() migrations.Database { return migrations.SQLite }
func (*dialect) Bun() schema.Dialect           { return sqlitedialect.New() }

// SQL needs no row locks, as there is one writer at a time. CROSS JOIN fixes the
// order of a join. The clock is the process's own, so Now is left to the store.
func (*dialect) SQL() sqlstore.Statements {
	const unchanged = `j.id = c.id AND j.version = c.was_version AND j.mail = c.was_mail`
	return sqlstore.Statements{
		Row:      `rowid`,
		Started:  `0`,
		HasTable: `SELECT true FROM sqlite_schema WHERE name = ?1`,
		Lookup:   `(SELECT found.* FROM ?0 CROSS JOIN ?1 AS found ON found.id = c.id) AS found`,
		Claim: `
			WHERE seq IN (
				SELECT head.seq FROM ?0 CROSS JOIN ?jobs AS head ON head.seq IN (
					SELECT seq FROM ?jobs WHERE lane = c.lane AND ?2 ORDER BY priority DESC, ready_at, seq LIMIT ?1
				)
				ORDER BY head.priority DESC, head.ready_at, head.seq LIMIT ?1
			)`,
		Update: `UPDATE ?jobs AS j SET ` + sqlstore.Assignments + ` FROM ?0 WHERE ` + unchanged + ` RETURNING id`,
		Move: sqlstore.InsertEnded + ` SELECT ` + sqlstore.EndedValues + `
			FROM ?1 CROSS JOIN ?jobs AS j ON ` + unchanged + ` RETURNING id`,
		Sample: `
			WITH RECURSIVE
				span (low, width) AS (SELECT (SELECT min(rowid) FROM ?0), (SELECT max(rowid) FROM ?0) - (SELECT min(rowid) FROM ?0) + 1),
				draws (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM draws WHERE n < 1999)
			SELECT j.lane, count(*) * width / 2000 AS jobs
			FROM span CROSS JOIN draws CROSS JOIN ?0 AS j ON j.rowid = low + (n * 1000 + n * 618 % 1000) * width / 2000000
			GROUP BY j.lane`,
	}
}

// AppendRows writes VALUES, without the columns that have only one.
func (*dialect) AppendRows(b []byte, rows sqlstore.Rows) []byte {
	var varying []sqlstore.Column
	b = append(b, "(SELECT "...)
	for i, column := range rows.Columns {
		if i > 0 && column.Constant() {
			b = column.AppendValue(b, 0)
		} else {
			varying = append(varying, column)
			b = fmt.Appendf(b, "column%d", len(varying))
		}
		b = append(b, " AS "+column.Name+","...)
	}
	b = append(b[:len(b)-1], " FROM (VALUES "...)
	for row := range rows.Len {
		b = append(b, '(')
		for _, column := range varying {
			b = append(column.AppendValue(b, row), ',')
		}
		b = append(b[:len(b)-1], "),"...)
	}
	return append(b[:len(b)-1], ")) AS c"...)
}

// Begin waits for the write lock for as long as ctx lasts.
func (d *dialect) Begin(ctx context.Context, _ time.Duration) (tx *sql.Tx, err error) {
	err = whileBusy(ctx, func() error {
		if tx, err = d.writer.BeginTx(ctx, nil); err != nil || d.owned {
			return err
		}
		// A caller's pool may begin without the lock, and a transaction that reads
		// first cannot wait for it later. Before Migrate the table is missing.
		if _, err := tx.ExecContext(ctx, d.takeWriteLock); code(err) == codes.SQLITE_BUSY {
			_ = tx.Rollback()
			return err
		}
		return nil
	})
	return tx, err
}

func whileBusy(ctx context.Context, do func() error) error {
	for {
		if err := do(); code(err) != codes.SQLITE_BUSY {
			return err
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("wait for another writer: %w", ctx.Err())
		case <-time.After(time.Millisecond):
		}
	}
}

// code returns SQLite's primary result code.
func code(err error) int {
	if answer, ok := errors.AsType[*sqlite.Error](err); ok {
		return answer.Code() & 0xff
	}
	return codes.SQLITE_OK
}

func (*dialect) Rejected(err error) bool {
	c := code(err)
	return c == codes.SQLITE_ERROR || c == codes.SQLITE_CONSTRAINT || c == codes.SQLITE_TOOBIG || c == codes.SQLITE_MISMATCH
}

func (*dialect) Wrap(conn bun.IConn) bun.IConn                { return conn }
func (*dialect) Reserve(context.Context) (*sql.Conn, error)   { return nil, nil }
func (*dialect) Listen(context.Context, string, func(string)) {}

func (d *dialect) Close() error {
	if !d.owned {
		return nil
	}
	return errors.Join(d.pool.Close(), d.writer.Close())
}
