package postgres

import (
	"context"
	"database/sql"
	"errors"
	"sync/atomic"
	"time"

	"github.com/cenkalti/backoff/v4"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
)

// This file opens the two connections that live beside the pool.

var errNotPgx = errors.New("the pool's driver is not pgx")

// configOf learns how to connect from one of a pool's connections. It remembers
// the answer for the times when handlers hold them all.
func configOf(pool *sql.DB) func(context.Context) (*pgx.ConnConfig, error) {
	var known atomic.Pointer[pgx.ConnConfig]
	return func(ctx context.Context) (*pgx.ConnConfig, error) {
		if config := known.Load(); config != nil {
			return config.Copy(), nil
		}
		conn, err := pool.Conn(ctx)
		if err != nil {
			return nil, err
		}
		defer func() { _ = conn.Close() }()
		var config *pgx.ConnConfig
		err = conn.Raw(func(raw any) error {
			inner, ok := raw.(*stdlib.Conn)
			if !ok {
				return errNotPgx
			}
			known.Store(inner.Conn().Config())
			config = inner.Conn().Config()
			return nil
		})
		return config, err
	}
}

// sidePool makes connections like those of the pool, and keeps none that is idle.
func (d *dialect) sidePool() *sql.DB {
	side := stdlib.OpenDB(pgx.ConnConfig{}, stdlib.OptionBeforeConnect(func(ctx context.Context, into *pgx.ConnConfig) error {
		config, err := d.config(ctx)
		if err == nil {
			*into = *config
		}
		return err
	}))
	side.SetMaxIdleConns(0)
	return side
}

// Reserve opens a connection of its own, or failing that keeps one of the pool's.
func (d *dialect) Reserve(ctx context.Context) (*sql.Conn, error) {
	if conn, err := d.side.Conn(ctx); err == nil {
		return conn, nil
	}
	return d.pool.Conn(ctx)
}

// quiet is how long the listener may hear nothing before it checks its connection,
// and how long that check may take.
const quiet = 3 * time.Second

var errPooled = errors.New("a pooler stands before the server")

func (d *dialect) Listen(ctx context.Context, channel string, hear func(string)) {
	waits := backoff.NewExponentialBackOff(
		backoff.WithInitialInterval(50*time.Millisecond), backoff.WithMaxInterval(quiet), backoff.WithMaxElapsedTime(0))
	_ = backoff.Retry(func() error {
		err := d.listen(ctx, channel, func(payload string) {
			waits.Reset()
			hear(payload)
		})
		if errors.Is(err, errNotPgx) || errors.Is(err, errPooled) {
			return backoff.Permanent(err)
		}
		return err
	}, backoff.WithContext(waits, ctx))
}

// listen returns when its connection fails.
func (d *dialect) listen(ctx context.Context, channel string, hear func(string)) error {
	var conn *pgx.Conn
	defer func() {
		if conn != nil {
			_ = within(context.WithoutCancel(ctx), conn.Close)
		}
	}()
	err := within(ctx, func(ctx context.Context) error {
		config, err := d.config(ctx)
		if err != nil {
			return err
		}
		config.OnNotification = nil
		if conn, err = pgx.ConnectConfig(ctx, config); err != nil {
			return err
		}
		// A pooler makes up the process id that it gives in the handshake. LISTEN would
		// stay behind on a connection that then serves other clients.
		var pid uint32
		if err := conn.QueryRow(ctx, "SELECT pg_backend_pid()", pgx.QueryExecModeExec).Scan(&pid); err != nil {
			return err
		}
		if pid != conn.PgConn().PID() {
			return errPooled
		}
		_, err = conn.Exec(ctx, "LISTEN "+channel)
		return err
	})
	if err == nil {
		hear("")
	}
	for err == nil {
		err = within(ctx, func(ctx context.Context) error {
			notification, err := conn.WaitForNotification(ctx)
			if notification != nil {
				hear(notification.Payload)
			}
			return err
		})
		if errors.Is(err, context.DeadlineExceeded) {
			err = within(ctx, conn.Ping)
		}
	}
	return err
}

func within(ctx context.Context, do func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, quiet)
	defer cancel()
	return do(ctx)
}
