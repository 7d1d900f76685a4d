// Package mysql is an export source for MySQL and MariaDB. Each query streams
// from a read-only snapshot, in UTC, and is killed on the server if it is stopped.
package mysql

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/go-sql-driver/mysql"

	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/jobs/export"
	"github.com/pawl/pawl/jobs/export/internal/sqltext"
)

const (
	connectTimeout = 15 * time.Second
	killTimeout    = 5 * time.Second
)

// begin also lets the server wait for a slow reader, which by default it drops
// after a minute.
var begin = []string{
	"SET NAMES utf8mb4, time_zone = '+00:00', net_write_timeout = 3600",
	"SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY",
	"START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY",
}

// A Source runs each query on a connection of its own.
type Source struct {
	connector driver.Connector
}

// New returns a source for a mysql:// or mariadb:// URL. Its options are those
// of github.com/go-sql-driver/mysql, such as tls=true, and socket=PATH. It does
// not connect.
func New(address string) (*Source, error) {
	// The parsers' errors quote the URL, password included.
	invalid := errors.New("the MySQL URL is not valid: write mysql://user:password@host:port/database, " +
		"with special characters percent-encoded, and check its options")
	u, err := url.Parse(address)
	if err != nil || u.Opaque != "" || strings.Contains(u.Path+u.RawQuery+u.Fragment, "@") {
		return nil, invalid
	}
	options := u.Query()
	endpoint := "tcp(" + u.Host + ")"
	if socket := options.Get("socket"); socket != "" {
		endpoint = "unix(" + socket + ")"
		options.Del("socket")
	}
	config, err := mysql.ParseDSN(endpoint + "/?" + options.Encode())
	if err != nil {
		return nil, invalid
	}
	config.User = u.User.Username()
	config.Passwd, _ = u.User.Password()
	config.DBName = strings.TrimPrefix(u.Path, "/")
	config.ParseTime, config.MultiStatements, config.InterpolateParams, config.AllowAllFiles = false, false, false, false
	config.Logger = &mysql.NopLogger{}
	if config.Timeout == 0 {
		config.Timeout = connectTimeout
	}
	connector, err := mysql.NewConnector(config)
	if err != nil {
		return nil, invalid
	}
	return &Source{connector}, nil
}

// Placeholders returns the names of the query's parameters, or an error unless
// it is one statement that reads. It does not connect.
func (s *Source) Placeholders(query string) ([]string, error) {
	statement, err := sqltext.MySQL.Parse(query)
	return statement.Names, err
}

// Check connects and signs in.
func (s *Source) Check(ctx context.Context) error {
	db := sql.OpenDB(s.connector)
	return errors.Join(classify(db.PingContext(ctx)), db.Close())
}

// Query implements export.Source.
func (s *Source) Query(ctx context.Context, query string, args []export.Arg) (export.Rows, error) {
	bound, args, err := sqltext.MySQL.Bind(query, args)
	if errors.Is(err, sqltext.ErrNotReading) {
		return nil, cmp.Or(s.syntaxError(ctx, query), err)
	} else if err != nil {
		return nil, err
	}
	r := &rows{db: sql.OpenDB(s.connector)}
	ctx, r.stop = context.WithCancel(ctx)
	if err := r.start(ctx, bound, args); err != nil {
		_ = r.Close()
		return nil, classify(err)
	}
	return r, nil
}

// syntaxError has the server parse a query without running it.
func (s *Source) syntaxError(ctx context.Context, query string) error {
	db := sql.OpenDB(s.connector)
	defer db.Close() // and with it the statement
	_, err := db.PrepareContext(ctx, query)
	if refusal, ok := errors.AsType[*mysql.MySQLError](err); ok && refusal.Number == 1064 {
		return classify(err)
	}
	return nil
}

func (r *rows) start(ctx context.Context, query string, args []export.Arg) (err error) {
	if r.conn, err = r.db.Conn(ctx); err != nil {
		return err
	}
	for _, statement := range begin {
		if _, err := r.conn.ExecContext(ctx, statement); err != nil {
			return err
		}
	}
	if err := r.conn.QueryRowContext(ctx, "SELECT CONNECTION_ID()").Scan(&r.running); err != nil {
		return err
	}
	// Prepared even without arguments: the server then takes one statement only.
	if r.statement, err = r.conn.PrepareContext(ctx, query); err != nil {
		return err
	}
	values := make([]any, len(args))
	for i, arg := range args {
		values[i] = argument(arg)
	}
	if r.result, err = r.statement.QueryContext(ctx, values...); err != nil { //nolint:rowserrcheck // Next does
		return err
	}
	return r.describe()
}

func (r *rows) Close() error {
	if r.running != 0 {
		// The driver only hangs up, which the server does not notice until it
		// has a row to send.
		r.stop()
		ctx, cancel := context.WithTimeout(context.Background(), killTimeout)
		defer cancel()
		_, _ = r.db.ExecContext(ctx, fmt.Sprintf("KILL %d", r.running))
	}
	defer r.stop()
	if r.result != nil {
		_ = r.result.Close()
	}
	if r.statement != nil {
		_ = r.statement.Close()
	}
	if r.conn != nil {
		_ = r.conn.Close()
	}
	return r.db.Close()
}

// passing lists the server's errors that are about its own state: out of disk,
// memory or connections, shutting down, waiting for a lock, or interrupted.
var passing = []uint16{
	1021, 1037, 1040, 1041, 1047, 1053, 1114, 1135, 1158, 1159, 1160, 1161, 1203, 1205, 1213, 1226, 1317, 1412, 1927,
}

func classify(err error) error {
	if refusal, ok := errors.AsType[*mysql.MySQLError](err); ok && !slices.Contains(passing, refusal.Number) {
		return jobs.Permanent(err)
	}
	return err
}
