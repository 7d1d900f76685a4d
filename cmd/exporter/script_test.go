package main

import (
	"context"
	"errors"
	"log/slog"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/orchestrator"
	"github.com/pawl/pawl/states"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"exporter": main}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:  "testdata/script",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"seed": seed},
		Setup: func(env *testscript.Env) error {
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
	})
}

// seed fills the default store with jobs of a type that the command knows nothing
// of, and stops their node. It sets $DEAD, $WAITING and $DELAYED to their ids.
func seed(ts *testscript.TestScript, _ bool, _ []string) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	ticket := jobs.Define("ticket", jobs.Handlers[string]{
		states.Pending: {Next: "OPEN", Run: func(_ context.Context, job *jobs.Job[string]) error {
			if job.Data != "" {
				return jobs.Permanent(errors.New("cannot read " + job.Data))
			}
			return nil
		}},
		"OPEN": {On: jobs.Signals{"close": states.Finished}},
	})
	store, err := (&app{db: ts.MkAbs(defaultDB)}).openMigrated(ctx)
	ts.Check(err)
	defer store.Close()
	orch, err := orchestrator.New(store, orchestrator.Config{Types: []jobs.Definition{ticket}, Logger: slog.New(slog.DiscardHandler)})
	ts.Check(err)
	ts.Check(orch.SetSchedule(ctx, orchestrator.Schedule{Name: "yearly", Cron: "0 6 1 1 *", Job: ticket.New("")}))
	added, err := orch.AddMany(ctx, []jobs.Request{
		ticket.New("\x1b[31mred\u009b\u202e\nFAKE ROW", jobs.Label("team", "a")),
		ticket.New("", jobs.Label("team", "b"), jobs.Unique("t-2")),
		ticket.New("", jobs.Delay(time.Hour), jobs.Queue("later")),
	})
	ts.Check(err)
	stopped := make(chan error)
	go func() { stopped <- orch.Run(ctx) }()
	for i, name := range []string{"DEAD", "WAITING", "DELAYED"} {
		ts.Setenv(name, added[i].ID)
		for job, err := range orch.Watch(ctx, added[i].ID) {
			if ts.Check(err); job.Phase != jobs.Ready && job.Phase != jobs.Running {
				break
			}
		}
	}
	cancel()
	ts.Check(<-stopped)
}
