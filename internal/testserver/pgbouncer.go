package testserver

import (
	"cmp"
	"context"
	"fmt"
	"strings"
)

// PgBouncer puts a pooler in transaction mode in front of a PostgreSQL
// database and returns the URL that leads through it. Prepared statements,
// LISTEN and session settings do not work there, as in such set-ups elsewhere.
func PgBouncer(t TB, databaseURL string) string {
	t.Helper()
	skipIfShort(t, "PgBouncer")
	program := find(t, "pgbouncer")
	u := parseURL(t, databaseURL)
	target := fmt.Sprintf("host=%s port=%s user=%s", u.Hostname(), cmp.Or(u.Port(), "5432"), u.User.Username())
	if password, ok := u.User.Password(); ok {
		target += " password='" + strings.ReplaceAll(password, "'", "''") + "'"
	}
	port := reservePort(t)
	u.Host = loopback(port)

	p := newProcess(t, "pgbouncer").unprivileged()
	p.argv = []string{program, p.write("pgbouncer.ini", fmt.Sprintf(`[databases]
* = %s

[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %s
unix_socket_dir =
auth_type = any
pool_mode = transaction
server_round_robin = 1
max_client_conn = 500
`, target, port))}
	p.ready = func(ctx context.Context) error { return execPostgres(ctx, u.String(), "SELECT 1") }
	p.start()
	return u.String()
}
