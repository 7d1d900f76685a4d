//go:build unix

package export_test

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"log"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"

	"github.com/pawl/pawl/internal/testserver"
	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/states"
)

// stalling gives half of its rows, and the rest once no test holds lock 1.
const stalling = `SELECT n, md5(n::text) AS text FROM generate_series(1, %d) n
	WHERE n <> %[1]d / 2 OR pg_advisory_xact_lock_shared(1)::text = ''`

func stall(t *testing.T, url string) (release func()) {
	conn := must(pgx.Connect(t.Context(), url))
	must(conn.Exec(t.Context(), "SELECT pg_advisory_lock(1)"))
	release = func() { conn.Close(t.Context()) }
	t.Cleanup(release)
	return release
}

func (m *machine) awaitSpooled() {
	m.await("rows reach the spool", func() bool {
		return slices.ContainsFunc(slices.Collect(maps.Values(files(m.spool))), func(size int64) bool { return size > 0 })
	})
}

// A slowStore stands before an S3 store and holds the third part of an upload.
type slowStore struct {
	URL        string
	slow, held atomic.Bool
	unfinished func() int
}

func newSlowStore(t *testing.T, server testserver.S3Server) *slowStore {
	s, proxy := &slowStore{}, httputil.NewSingleHostReverseProxy(must(url.Parse(server.URL)))
	proxy.ErrorLog = log.New(io.Discard, "", 0) // of the clients that are killed
	s.slow.Store(true)
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Query().Get("partNumber") != "3" || !s.slow.Load() {
			proxy.ServeHTTP(w, r)
			return
		}
		s.held.Store(true)
		<-t.Context().Done()
	}))
	t.Cleanup(front.Close)
	client := must(minio.New(server.Endpoint, &minio.Options{
		Creds: credentials.NewStaticV4(server.AccessKey, server.SecretKey, ""), Region: server.Region,
	}))
	s.URL, s.unfinished = front.URL, func() (n int) {
		for upload := range client.ListIncompleteUploads(t.Context(), server.Bucket, "", true) {
			if n++; upload.Err != nil {
				t.Fatal(upload.Err)
			}
		}
		return n
	}
	return s
}

func TestAMillionRowsSurviveAKillInEveryState(t *testing.T) {
	s3 := testserver.S3(t)
	for _, store := range []string{"sqlite", "postgres"} {
		t.Run(store, func(t *testing.T) {
			m, source, front := newMachine(t), testserver.Postgres(t), newSlowStore(t, s3)
			if m.env = s3Env(s3, front.URL); store == "postgres" {
				m.db = testserver.Postgres(t)
			}
			webhook := newReceiver(t, func(n int, _ http.ResponseWriter, r *http.Request) {
				if n == 1 {
					<-r.Context().Done()
					return
				}
				// Nothing in NOTIFIED takes time, but opening a pipe in the place
				// of the spool's folder does.
				blocked := must(filepath.Glob(m.spool + "/*"))[0]
				if err := errors.Join(os.Remove(blocked), syscall.Mkfifo(blocked, 0o600)); err != nil {
					t.Error(err)
				}
			})
			run := func() *process {
				return m.start("run", "--source", source, "--query", fmt.Sprintf(stalling, 1_000_000),
					"--out", "s3://"+s3.Bucket+"/"+store+".csv", "--webhook", webhook.URL, "--json")
			}

			release := stall(t, source)
			p := run()
			id := p.jobID()
			killIn := func(state states.State) {
				t.Helper()
				m.awaitJob(id, "the job is in "+string(state), func(job jobs.Info) bool {
					return job.Status == state || (job.Status == states.Failed && job.LastStatus == state)
				})
				p.kill()
			}
			m.awaitSpooled()
			killIn(states.Pending)
			release()

			p = run()
			m.await("the upload is under way", front.held.Load)
			killIn(states.Loaded)
			if front.slow.Store(false); front.unfinished() != 1 {
				t.Errorf("the kill left %d unfinished uploads, want 1", front.unfinished())
			}

			p = run()
			m.await("the notice is under way", func() bool { return len(webhook.received()) == 1 })
			killIn(states.Uploaded)

			p = run()
			killIn(states.Notified)
			if err := os.Remove(must(filepath.Glob(m.spool + "/*"))[0]); err != nil {
				t.Fatal(err)
			}

			got := run().succeeds("continuing job " + id)
			file := fetch(t, got.Link)
			if got.JobID != id || got.Rows != 1_000_000 || got.Bytes != int64(len(file)) || got.SHA256 != fmt.Sprintf("%x", sha256.Sum256(file)) {
				t.Errorf("the result is %+v for %d bytes", got, len(file))
			}
			if notices := webhook.received(); len(notices) != 2 || notices[0].header.Get("Webhook-Id") != notices[1].header.Get("Webhook-Id") {
				t.Errorf("the notices are %s", notices)
			}
			var path []states.State
			for _, step := range must(m.orchestrator().History(t.Context(), id)) {
				if step.Cause == jobs.ByHandler {
					path = append(path, step.To)
				}
			}
			if fmt.Sprint(path) != "[LOADED UPLOADED NOTIFIED FINISHED]" || front.unfinished() != 0 {
				t.Errorf("the path is %s, and %d uploads are unfinished", path, front.unfinished())
			}
			m.wantOnly()
			if err := os.WriteFile(filepath.Join(m.dir, "back.csv"), file, 0o666); err != nil {
				t.Fatal(err)
			}
			if got := m.duckdb("SELECT count(DISTINCT n), sum(n) FROM 'back.csv' WHERE text = md5(n::text)"); got != "1000000|500000500000" {
				t.Errorf("the file adds up to %s", got)
			}
		})
	}
}

func TestCommandsOnOneStoreDoOnlyTheirOwnJobs(t *testing.T) {
	m, source := newMachine(t), testserver.Postgres(t)
	release := stall(t, source)
	slow := func() *process {
		return m.start("run", "--source", source, "--query", fmt.Sprintf(stalling, 100_000), "--out", "slow.csv", "--json")
	}
	stopped := slow()
	id := stopped.jobID()
	m.awaitSpooled()
	stopped.kill()
	release()

	var others []*process
	for n := range 4 {
		others = append(others, m.start("run", "--source", source, "--query", fmt.Sprint("SELECT ", n), "--out", fmt.Sprint(n, ".csv"), "--json"))
	}
	for _, p := range others {
		p.succeeds()
	}
	if job := must(m.orchestrator().Get(t.Context(), id)); job.Status != states.Pending {
		t.Errorf("another command took the job to %s", job.Status)
	}

	release = stall(t, source)
	twins := []*process{slow(), slow()}
	twins[0].jobID()
	twins[1].jobID()
	release()
	for _, p := range twins {
		if got := p.succeeds("continuing job " + id); got.JobID != id || got.Rows != 100_000 {
			t.Errorf("the result is %+v", got)
		}
	}
	if slow().succeeds().JobID == id {
		t.Error("a finished export was not made anew")
	}
	m.wantOnly("0.csv", "1.csv", "2.csv", "3.csv", "slow.csv")
}

func TestTerminateLeavesTheJobAndInterruptCancelsIt(t *testing.T) {
	m, source := newMachine(t), testserver.Postgres(t)
	stall(t, source)
	waiting := func(want string) func() bool {
		return func() bool {
			return m.psql(source, "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'advisory' AND datname = current_database()") == want
		}
	}
	var ids []string
	for _, stop := range []struct {
		signal os.Signal
		says   string
	}{{syscall.SIGTERM, "the same command continues"}, {os.Interrupt, "was canceled"}} {
		p := m.start("run", "--source", source, "--query", fmt.Sprintf(stalling, 100_000), "--out", "out.csv")
		m.await("the query waits", waiting("1"))
		_ = p.Process.Signal(stop.signal)
		ids = append(ids, p.exits(1, stop.says).jobID())
		m.await("the query is gone from the server", waiting("0"))
	}
	if m.wantOnly(); ids[0] != ids[1] {
		t.Errorf("the jobs are %s", ids)
	}
}

func TestInterruptAbortsAnUploadInParts(t *testing.T) {
	m, s3 := newMachine(t), testserver.S3(t)
	front := newSlowStore(t, s3)
	m.env = s3Env(s3, front.URL)
	p := m.start("run", "--source", testserver.Postgres(t), "--out", "s3://"+s3.Bucket+"/out.csv",
		"--query", "SELECT repeat('x', 1000000) FROM generate_series(1, 40)")
	m.await("the upload is under way", front.held.Load)
	_ = p.Process.Signal(os.Interrupt)
	p.exits(1, "was canceled")
	if m.wantOnly(); front.unfinished() != 0 {
		t.Error("the upload is still there")
	}
}

func TestAFullDiskLeavesNothingButANoticeOfFailure(t *testing.T) {
	m, webhook := newMachine(t), newReceiver(t, nil)
	m.wrapper = []string{"/bin/sh", "-c", `ulimit -f 4096 && exec "$@"`, "sh"}
	for _, out := range []string{"out.csv", "out.parquet"} {
		m.start("run", "--source", testserver.Postgres(t), "--query", fmt.Sprintf(stalling, 300_000), "--out", out, "--webhook", webhook.URL).
			exits(1, "attempt 3 at PENDING: write the spool", "file too large")
	}
	m.wantOnly()
	notices := webhook.received()
	if len(notices) != 2 || slices.ContainsFunc(notices, func(r request) bool { return !strings.Contains(string(r.body), "export.failed") }) {
		t.Errorf("the notices are %s", notices)
	}
}
