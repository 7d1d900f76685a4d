package postgres_test

import (
	"context"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/pawl/pawl/internal/testserver"
	"github.com/pawl/pawl/jobs/export"
	"github.com/pawl/pawl/jobs/export/internal/exporttest"
	"github.com/pawl/pawl/jobs/export/source/postgres"
)

func TestMain(m *testing.M) { os.Exit(testserver.Main(m)) }

func newSource(t *testing.T, url string) *postgres.Source {
	t.Helper()
	source, err := postgres.New(url)
	if err != nil {
		t.Fatal(err)
	}
	return source
}

func execute(t *testing.T, url, sql string) {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(t.Context())
	if _, err := conn.Exec(t.Context(), sql); err != nil {
		t.Fatal(err)
	}
}

func TestValuesAreExactWhateverTheServersSettings(t *testing.T) {
	url := testserver.Postgres(t)
	execute(t, url, `DO $$ DECLARE s text; BEGIN
		FOREACH s IN ARRAY ARRAY['TimeZone = ''Asia/Tokyo''', 'DateStyle = German', 'bytea_output = escape',
			'extra_float_digits = -5', 'client_encoding = LATIN1', 'IntervalStyle = sql_standard']
		LOOP EXECUTE format('ALTER DATABASE %I SET %s', current_database(), s); END LOOP; END $$`)
	cases := []struct {
		sql  string
		kind export.Kind
		want string
	}{
		{"true", export.Bool, "true"},
		{"false", export.Bool, "false"},
		{"null::bool", export.Bool, exporttest.Null},
		{"''", export.Text, ""},
		{"'007 日本'", export.Text, "007 日本"},
		{"0::smallint", export.Int, "0"},
		{"-9223372036854775808", export.Int, "-9223372036854775808"},
		{"123456789012345678901234567890.1230", export.Decimal, "123456789012345678901234567890.1230"},
		{"'NaN'::numeric", export.Decimal, "NaN"},
		{"0.1::float8 + 0.2::float8", export.Float, "0.30000000000000004"},
		{"0.1::real", export.Float, "0.1"},
		{"'-infinity'::float8", export.Float, "-Infinity"},
		{"date '0001-01-01'", export.Date, "0001-01-01"},
		{"date '0044-03-15 BC'", export.Date, "0044-03-15 BC"},
		{"time '24:00'", export.Time, "24:00:00"},
		{"timestamp '2026-01-02 03:04:05.000006'", export.Timestamp, "2026-01-02T03:04:05.000006"},
		{"timestamptz '2026-01-02 03:04:05+02'", export.Instant, "2026-01-02T01:04:05Z"},
		{"timestamptz '0044-03-15 12:00+00 BC'", export.Instant, "0044-03-15 12:00:00+00 BC"},
		{"timestamptz 'infinity'", export.Instant, "infinity"},
		{"interval '1 day 2 hours'", export.Text, "P1DT2H"},
		{"'A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11'::uuid", export.UUID, "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"},
		{`'{"n":9007199254740993}'::jsonb`, export.JSON, `{"n": 9007199254740993}`},
		{`'\x00ff41'::bytea`, export.Bytes, "\x00\xffA"},
		{`''::bytea`, export.Bytes, ""},
		{"array[1,null]", export.Text, "{1,NULL}"},
	}
	var expressions, want []string
	for _, c := range cases {
		expressions, want = append(expressions, c.sql), append(want, c.want)
	}
	table := exporttest.WantRow(t, newSource(t, url), "SELECT "+strings.Join(expressions, ", "), nil, want...)
	for i, c := range cases {
		if table.Columns[i].Kind != c.kind {
			t.Errorf("%s has kind %d, want %d", c.sql, table.Columns[i].Kind, c.kind)
		}
	}
}

func TestAnEmptyResultHasItsColumns(t *testing.T) {
	table, err := exporttest.Query(t, newSource(t, testserver.Postgres(t)), "SELECT 1::numeric(12,2) AS total WHERE false")
	want := export.Column{Name: "total", Kind: export.Decimal, Precision: 12, Scale: 2}
	if err != nil || len(table.Values) != 0 || len(table.Columns) != 1 || table.Columns[0] != want {
		t.Errorf("got %v, %v", table, err)
	}
}

func TestArgumentsAreBound(t *testing.T) {
	source := newSource(t, testserver.Postgres(t))
	args := []export.Arg{
		{Name: "text", Value: "'; DROP TABLE t; --"},
		{Name: "id", Value: "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"},
		{Name: "empty"},
		{Name: "none", Null: true},
		{Name: "day", Kind: export.Date, Value: "2026-03-01"},
		{Name: "n", Kind: export.Int, Value: "1"},
		{Name: "big", Kind: export.Int, Value: "9007199254740993"},
	}
	exporttest.WantRow(t, source, "SELECT :text, :empty, :day - :n, :big, gen_random_uuid() = :id LIMIT :n", args,
		args[0].Value, "", "2026-02-28", "9007199254740993", "false")
	exporttest.WantRow(t, source, "SELECT :none IS NULL OR 'a' = :none", args, "true")
}

func TestAQueryThatWritesChangesNothing(t *testing.T) {
	url := testserver.Postgres(t)
	execute(t, url, `CREATE TABLE t AS SELECT 1 AS n; CREATE SEQUENCE s;
		CREATE FUNCTION wipe() RETURNS int LANGUAGE sql AS 'DELETE FROM t RETURNING n'`)
	source := newSource(t, url)
	for _, sql := range []string{
		"DELETE FROM t RETURNING n",
		"WITH gone AS (DELETE FROM t RETURNING n) SELECT * FROM gone",
		"SELECT 1; COMMIT; DELETE FROM t",
		"SELECT wipe()",
		"SELECT nextval('s')",
		"SELECT * INTO u FROM t",
		"EXPLAIN ANALYZE DELETE FROM t",
		"SELECT set_config('transaction_read_only', 'off', true), wipe()",
	} {
		_, err := exporttest.Query(t, source, sql)
		exporttest.WantPermanent(t, err)
	}
	exporttest.WantRow(t, source, "SELECT count(*), to_regclass('u'), (SELECT is_called FROM s) FROM t", nil,
		"1", exporttest.Null, "false")
}

func TestOnlyErrorsThatMayPassAreRetried(t *testing.T) {
	database := testserver.Postgres(t)
	source := newSource(t, database)
	_, err := exporttest.Query(t, source, "SELECT * FROM nowhere")
	exporttest.WantPermanent(t, err, `relation "nowhere" does not exist`)
	_, err = exporttest.Query(t, source, "SELEC 1")
	exporttest.WantPermanent(t, err, `syntax error at or near "SELEC"`)
	_, err = exporttest.Query(t, source, "SELECT 1 / (5000 - n) FROM generate_series(1, 9000) n")
	exporttest.WantPermanent(t, err, "division by zero")

	wrong, _ := url.Parse(testserver.PostgresRole(t, database, "right"))
	wrong.User = url.UserPassword(wrong.User.Username(), "hunter2")
	exporttest.WantPermanent(t, newSource(t, wrong.String()).Check(t.Context()), "password authentication failed")

	proxy := testserver.NewProxy(t, database)
	rows, err := newSource(t, proxy.URL).Query(t.Context(), "SELECT generate_series(1, 1000000000)", nil)
	if err != nil {
		t.Fatal(err)
	}
	defer rows.Close()
	proxy.Refuse()
	for err == nil {
		_, err = rows.Next()
	}
	exporttest.WantPassing(t, err)
	exporttest.WantPassing(t, newSource(t, proxy.URL).Check(t.Context()))
}

func TestABadURLIsNotRepeated(t *testing.T) {
	for _, url := range []string{
		"postgres://u:hunter2@127.0.0.1:port/db", "postgres://u:1/hunter2@127.0.0.1/db", "postgres://u:hunter2%zz@127.0.0.1/db",
	} {
		if _, err := postgres.New(url); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s gave %v", url, err)
		}
	}
}

func TestStoppingEndsTheQueryOnTheServer(t *testing.T) {
	source := newSource(t, testserver.Postgres(t))
	sleepers := func(want string) func() bool {
		return func() bool {
			table, err := exporttest.Query(t, source,
				"SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep' AND datname = current_database()")
			return err == nil && table.Values[0][0] == want
		}
	}

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	failed := make(chan error)
	go func() {
		_, err := source.Query(ctx, "SELECT pg_sleep(3600)", nil)
		failed <- err
	}()
	exporttest.Eventually(t, "the query runs", sleepers("1"))
	cancel()
	exporttest.WantPassing(t, <-failed)
	exporttest.Eventually(t, "the cancelled query is gone", sleepers("0"))

	rows, err := source.Query(t.Context(), "SELECT n, pg_sleep(n / 5000 * 3600) FROM generate_series(1, 5000) n", nil)
	if err != nil {
		t.Fatal(err)
	}
	exporttest.Eventually(t, "the query runs", sleepers("1"))
	rows.Close()
	exporttest.Eventually(t, "the closed query is gone", sleepers("0"))
}

func TestThroughPgBouncer(t *testing.T) {
	source := newSource(t, testserver.PgBouncer(t, testserver.Postgres(t)))
	exporttest.WantRow(t, source, "SELECT :a, current_setting('transaction_read_only')", []export.Arg{{Name: "a", Value: "x"}}, "x", "on")
}
