//go:build unix

package export_test

import (
	"archive/zip"
	"bytes"
	"encoding/hex"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pawl/pawl/internal/testserver"
)

const edges = `SELECT * FROM (VALUES
	(1, 9223372036854775807, 12345678901234567890.123456789::numeric(30, 9), '007', timestamptz '1850-03-04 05:06:07.000008+02', true),
	(2, 0, 0::numeric(30, 9), '', timestamptz '2026-03-29 01:30+00', false),
	(3, NULL, NULL::numeric(30, 9), NULL, NULL, NULL),
	(4, -1, (-0.5)::numeric(30, 9), E'日本, "a"\r\nb', timestamptz '9999-12-31 23:59:59+00', true)
	) t (id, wide, exact, text, at, yes)`

func TestDuckDBReadsBackWhatPostgreSQLHolds(t *testing.T) {
	m, source := newMachine(t), testserver.Postgres(t)
	const columns = "columns = {id: INT, wide: BIGINT, exact: 'DECIMAL(30,9)', text: TEXT, 'at': TIMESTAMPTZ, yes: BOOL}"
	const csv = `read_csv('%s', header = true, quote = '"', escape = '"', allow_quoted_nulls = false, ` + columns
	want := m.psql(source, `SELECT id, wide, exact, md5(text), (extract(epoch FROM at) * 1e6)::bigint, yes::int FROM (`+edges+") t")
	for name, reader := range map[string]string{
		"a.csv":    csv + ")",
		"a.tsv.gz": csv + ", delim = '\t')",
		// DuckDB takes a JSON number through a float, so the digits come from the line.
		"a.jsonl.zst": `(SELECT * REPLACE (nullif(regexp_extract(json, '"exact":([-.0-9]+)', 1), '') AS exact)
			FROM read_json('%[1]s', ` + columns + ") POSITIONAL JOIN read_ndjson_objects('%[1]s'))",
		"a.parquet": "read_parquet('%s')",
	} {
		var sums []string
		for _, zone := range []string{"America/Los_Angeles", "Asia/Kolkata"} {
			m.env = []string{"TZ=" + zone, "PGTZ=" + zone}
			sums = append(sums, m.start("run", "--source", source, "--query", edges, "--out", name, "--json").succeeds().SHA256)
		}
		if sums[0] != sums[1] {
			t.Errorf("%s depends on the process's time zone", name)
		}
		got := m.duckdb(`SELECT id, wide, exact, md5(text), epoch_us("at"), yes::int FROM ` + fmt.Sprintf(reader, name))
		if got = strings.ReplaceAll(got, "NULL", ""); got != want {
			t.Errorf("%s reads as\n%s\nwant\n%s", name, got, want)
		}
	}
}

func TestMariaDBToParquet(t *testing.T) {
	m := newMachine(t)
	m.start("run", "--source", testserver.MariaDB(t).URL, "--out", "a.parquet", "--param", "least:int=3", "--json",
		"--query", "SELECT seq, seq / 4 AS part, DATE '2026-01-01' + INTERVAL seq DAY AS day FROM seq_1_to_5000 WHERE seq >= :least").succeeds()
	if got := m.duckdb("SELECT count(*), sum(part), min(day) FROM 'a.parquet'"); got != "4998|3125624.2500|2026-01-04" {
		t.Errorf("got %s", got)
	}
}

func TestMoreRowsThanASheetHolds(t *testing.T) {
	m := newMachine(t)
	m.start("run", "--source", testserver.Postgres(t), "--query", "SELECT generate_series(1, 1048577) AS n", "--out", "a.xlsx", "--json").succeeds()
	book := must(zip.OpenReader(filepath.Join(m.dir, "a.xlsx")))
	defer book.Close()
	for sheet, rows := range map[string]int{"sheet1": 1 << 20, "sheet2": 3} {
		xml := must(io.ReadAll(must(book.Open("xl/worksheets/" + sheet + ".xml"))))
		if got := bytes.Count(xml, []byte("<row ")); got != rows || !bytes.Contains(xml, []byte(">n</t>")) {
			t.Errorf("%s has %d rows, want %d with the header", sheet, got, rows)
		}
	}
}

func TestNoSecretIsStoredLoggedOrTraced(t *testing.T) {
	const secret = "hunter2-hunter2"
	m, database, collector := newMachine(t), testserver.Postgres(t), newReceiver(t, nil)
	webhook := newReceiver(t, func(n int, w http.ResponseWriter, r *http.Request) {
		if n == 1 {
			http.Error(w, r.URL.String(), http.StatusBadGateway)
		}
	})
	m.env = []string{"OTEL_EXPORTER_OTLP_ENDPOINT=" + collector.URL}
	right := testserver.PostgresRole(t, database, secret)
	wrong := must(url.Parse(right))
	wrong.User = url.UserPassword(wrong.User.Username(), secret+"-wrong")
	run := func(source, query string) *process {
		return m.start("run", "--source", source, "--query", query, "--out", "a.csv", "--webhook", webhook.URL+"/"+secret, "--log-level", "debug")
	}

	failures := []*process{
		run(wrong.String(), "SELECT 1").exits(1, "password authentication failed"),
		run(right, "SELEC 1").exits(1, `syntax error at or near "SELEC"`),
	}
	m.wantOnly()
	var seen []string
	for _, p := range failures {
		if strings.Contains(p.stderr.String(), "attempt 2 at PENDING") {
			t.Error("an error that cannot pass was retried")
		}
	}
	for _, p := range append(failures, run(right, "SELECT 1").exits(0)) {
		seen = append(seen, p.stderr.String(), p.stdout.String())
	}
	for _, file := range must(filepath.Glob(m.db + "*")) {
		seen = append(seen, string(must(os.ReadFile(file))))
	}
	var spans []byte
	for _, r := range collector.received() {
		spans = append(spans, r.body...)
	}
	for _, r := range webhook.received() {
		seen = append(seen, string(r.body))
		if trace := must(hex.DecodeString(strings.Split(r.header.Get("Traceparent"), "-")[1])); !bytes.Contains(spans, trace) {
			t.Errorf("the collector has no span of the notice's trace %x", trace)
		}
	}
	for _, text := range append(seen, string(spans)) {
		if at := strings.Index(text, secret); at >= 0 {
			t.Errorf("the secret shows in %q", text[max(0, at-200):at+len(secret)])
		}
	}
}
