package main

import (
	"errors"
	"log/slog"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/pawl/pawl/orchestrator"
)

func FuzzADurationReadsBackAsItIsPrinted(f *testing.F) {
	for _, text := range []string{"0", "1.5h", "1d12h", "9999d2562047h", "1d-1h", "1µs"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var d, again duration
		if d.Set(text) != nil {
			return
		}
		if err := again.Set(d.String()); err != nil || again != d || d < 0 {
			t.Errorf("%q gave %s, and that %s, %v", text, &d, &again, err)
		}
	})
}

// The password is not percent-encoded here, which is the usual mistake.
func FuzzNoPartOfAPasswordIsRepeated(f *testing.F) {
	for _, middle := range []string{"", "/", "@", "#", "?", "%", ":", " ", "?a=", "@h/", "\n"} {
		f.Add("", middle)
		f.Add("1/", middle)
		f.Add(middle, "")
	}
	f.Fuzz(func(t *testing.T, start, middle string) {
		if strings.Contains(middle+start, "=") && strings.Contains(middle+start, "?") {
			return // that is an option, which may name a file for the driver to read
		}
		for _, scheme := range []string{"postgres://", "mysql://", "postgress://", "sqlite://", ""} {
			db, err := parseDatabase(scheme + "user:" + start + "hunter2" + middle + "hunter2@127.0.0.1/shop")
			if err == nil {
				_, err = db.source()
			}
			if err != nil && strings.Contains(err.Error(), "hunter2") {
				t.Errorf("%s: the error is %q", scheme, err)
			}
			if id, _ := url.PathUnescape(db.identity()); err == nil && strings.Contains(id, "hunter2") {
				t.Errorf("%s: the database is known as %q", scheme, id)
			}
		}
	})
}

func FuzzAConfigIsRefusedAtALineOrCanBeServed(f *testing.F) {
	for _, text := range []string{
		goodConfig, string(starter), strings.Replace(demoConfig, "@WEBHOOK@", "http://127.0.0.1:1", 1),
		"retry: &a {<<: [*a], max: \"${UNSET_HERE:-1d}\"}\n---\n", "\xff\xfew\x00:\x00",
		"workers: 100001", "retry: {attempts: 99999999999}", "retry: {max: 1ms}", "retention: 2000000h",
		"queues: {a: {ttl: 2000000h}}", "queues:\n  a:\n    description: |\n      One line\n", "queues: {a: {rate: 1e-6, max_length: 5}}",
		"http: {hosts: a, tokens: {b: {secret: 0123456789abcdef0123456789abcdef}}}",
		strings.Replace(goodConfig, "type: date", "optional: true", 1) + "    schedule: every 2000000h\n",
	} {
		f.Add(text)
	}
	folder := f.TempDir()
	path := filepath.Join(folder, defaultConfig)
	a := &app{db: filepath.Join(folder, defaultDB), flagsOnly: true, log: slog.New(slog.DiscardHandler)}
	store, err := a.openMigrated(f.Context())
	if err != nil {
		f.Fatal(err)
	}
	defer store.Close()
	atALine := regexp.MustCompile(`^` + regexp.QuoteMeta(path) + `:[1-9]\d*: `)

	f.Fuzz(func(t *testing.T, text string) {
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		s := &setup{}
		var err error
		if s.doc, err = readDocument(path, &s.config); err == nil {
			confine(&s.config, folder)
			err = a.build(s)
		}
		if err != nil {
			if !atALine.MatchString(err.Error()) {
				t.Errorf("the fault has no line: %v", err)
			}
			return
		}
		orch, err := orchestrator.New(store, a.nodeConfig(s, serveOptions{}))
		if err == nil {
			_, err = a.routes(s, orch, http.NotFoundHandler())
			err = errors.Join(err, s.applyQueues(t.Context(), orch))
		}
		if err != nil {
			t.Errorf("check passes, and serve fails: %v", err)
		}
	})
}

// confine takes out what could make a library read a file or dial a host.
func confine(c *config, spool string) {
	c.Spool, c.Bridges = spool, nil
	for name, source := range c.Sources {
		source.URL = ":memory:"
		c.Sources[name] = source
	}
	for name, report := range c.Reports {
		report.QueryFile = ""
		c.Reports[name] = report
	}
}
