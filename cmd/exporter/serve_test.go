package main

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/orchestrator"
)

// serveLine is how the tests start a node.
var serveLine = []string{"serve", "--listen", "127.0.0.1:0"}

// startServing runs serve in this process until stop, or the end of the test.
func startServing(t *testing.T) (stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	var log strings.Builder
	status := make(chan int)
	go func() { status <- execute(ctx, serveLine, io.Discard, &log) }()
	stop = sync.OnceFunc(func() {
		if cancel(); <-status != 0 {
			t.Errorf("serve failed:\n%s", &log)
		}
	})
	t.Cleanup(stop)
	return stop
}

func openOrchestrator(t *testing.T) *orchestrator.Orchestrator {
	store, err := new(app).openMigrated(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { store.Close() })
	orch, err := orchestrator.New(store, orchestrator.Config{})
	if err != nil {
		t.Fatal(err)
	}
	return orch
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("still waiting until %s", what)
		}
	}
}

func TestTheStarterFilesOwnInstructionsWork(t *testing.T) {
	inEmptyFolder(t, nil)
	command(t, 0, "init")
	startServing(t)
	command(t, 0, "submit", "calendar", "--param", "start=2026-02-28", "--param", "days=2", "--wait").says("FINISHED").prints("rows     2\n")
	wantFile(t, "exports/calendar-*.csv", "number,day\r\n1,2026-02-28\r\n2,2026-03-01\r\n")
}

func TestSubmitRefusesAWrongOrderAndStoresNothing(t *testing.T) {
	inEmptyFolder(t, map[string]string{defaultConfig: goodConfig})
	command(t, exitMisuse, "submit", "sale").says(`did you mean "sales"?`)
	command(t, exitMisuse, "submit", "sales").says("day (date) needs a value")
	command(t, exitMisuse, "submit", "sales", "--param", "day").says("name=value")
	command(t, exitMisuse, "submit", "sales", "--param", "day=31.01.2026").says("not a date like 2026-01-31")
	command(t, exitMisuse, "submit", "sales", "--param", "day=2026-01-31", "--query", "SELECT 1").says("takes no other")
	command(t, exitMisuse, "submit", "sales", "--param", "day=2026-01-31", "--channel", "x").says(`no channel "x"`)
	if _, err := os.Stat(defaultDB); err == nil {
		t.Error("a job store was made")
	}
}

func TestSubmitCanDelayAJobInTheReportsQueue(t *testing.T) {
	inEmptyFolder(t, map[string]string{defaultConfig: goodConfig + "    queue: heavy\n"})
	id := strings.TrimSpace(command(t, 0, "submit", "sales", "--param", "day=2026-01-31", "--delay", "2d").stdout)
	job, err := openOrchestrator(t).Get(t.Context(), id)
	if err != nil || job.Phase != jobs.Scheduled || job.Queue != "heavy" || job.WakeAt.Sub(job.CreatedAt).Round(time.Minute) != 48*time.Hour {
		t.Errorf("got %+v, %v", job, err)
	}
	if want := `{"report":"sales","params":{"day":"2026-01-31"}}`; string(job.Data) != want {
		t.Errorf("the job holds %s", job.Data)
	}
}

func TestOnlyASourceThatAllowsItTakesSQL(t *testing.T) {
	inEmptyFolder(t, map[string]string{defaultConfig: `
sources: {open: {url: ":memory:", allow_queries: yes}}
destinations: {local: {dir: out}}
reports: {any: {source: open, destination: local, file: any.jsonl}}`})
	startServing(t)
	command(t, exitFailed, "submit", "any", "--query", "SELECT * FROM t", "--wait").says("FAILED", "no such table")
	command(t, 0, "submit", "any", "--query", "SELECT 1 AS n", "--wait", "--json").prints(`"rows":1`)
	wantFile(t, "out/*", `{"n":1}`+"\n")
}

func TestServeKeepsQueuesAndSchedulesAsTheFileHasThem(t *testing.T) {
	config := strings.Replace(goodConfig, "type: date", "optional: true", 1)
	inEmptyFolder(t, map[string]string{defaultConfig: config + "    schedule: every 100ms\n"})
	orch := openOrchestrator(t)
	if err := orch.PauseQueue(t.Context(), "heavy"); err != nil {
		t.Fatal(err)
	}
	stop := startServing(t)
	eventually(t, "the schedule has run twice", func() bool {
		files, _ := filepath.Glob("out/sales-*.csv")
		return len(files) >= 2
	})
	stop()
	queues, err := orch.Queues(t.Context())
	if want := (orchestrator.Queue{Name: "heavy", Paused: true, MaxRunning: 1}); err != nil || queues[len(queues)-1] != want {
		t.Errorf("the queues are %+v, %v", queues, err)
	}

	if err := os.WriteFile(defaultConfig, []byte(config), 0o666); err != nil {
		t.Fatal(err)
	}
	startServing(t)
	eventually(t, "the schedule is gone", func() bool {
		schedules, err := orch.Schedules(t.Context())
		return err == nil && len(schedules) == 0
	})
}

func TestServeStartsWithNoFileUnlessOneIsNamed(t *testing.T) {
	inEmptyFolder(t, nil)
	command(t, exitMisuse, "serve", "--config", "lost.yaml").says("lost.yaml")
	startServing(t)
	orch := openOrchestrator(t)
	eventually(t, "a node is up", func() bool {
		nodes, err := orch.Nodes(t.Context())
		return err == nil && len(nodes) == 1
	})
}
