package orchestrator_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/orchestrator"
	"github.com/pawl/pawl/states"
)

func TestAJobCarriesItsDataThroughEveryStateAndEachStepIsDurableBeforeTheNext(t *testing.T) {
	everywhere(t, func(w *world) {
		other := w.client(types())
		kind := pipeline(func(ctx context.Context, job *noteJob) error {
			if stored, err := other.Get(ctx, job.ID); err != nil || stored.Status != job.State || stored.Phase != jobs.Running {
				return jobs.Permanent(fmt.Errorf("in %s another process sees %+v, %w", job.State, stored, err))
			}
			job.Data.Text += string(job.State[0])
			return nil
		})
		n := w.start(types(kind))
		info := n.ends(states.Finished, n.add(kind.New(note{">"})))
		equal(w, "data", must(kind.Data(info)).Text, ">PLUN")
		equal(w, "last status", info.LastStatus, states.Notified)
		same(w, "history", n.story(info.ID), "PENDING ran LOADED", "LOADED ran UPLOADED", "UPLOADED ran NOTIFIED", "NOTIFIED ran FINISHED")
		for _, step := range must(other.History(w.ctx, info.ID)) {
			if step.Node != n.NodeID() || step.Duration <= 0 || step.Attempt != 1 || step.At.Before(info.CreatedAt) {
				w.Errorf("incomplete entry %+v", step)
			}
		}
	})
}

func TestOnlyTheFailedStateRunsAgainAndFromItsOldData(t *testing.T) {
	everywhere(t, func(w *world) {
		var keys journal[string]
		kind := pipeline(func(_ context.Context, job *noteJob) error {
			job.Data.Text += fmt.Sprint(string(job.State[0]), job.Attempt)
			if keys.add(job.IdempotencyKey()); job.State == states.Loaded && job.Attempt < 3 {
				return errBoom
			}
			return nil
		})
		n := w.start(types(kind))
		info := n.ends(states.Finished, n.add(kind.New(note{})))
		equal(w, "data", must(kind.Data(info)).Text, "P1L3U1N1")
		equal(w, "retries", info.Retries, 2)
		equal(w, "error", info.Error, "")
		same(w, "history", n.story(info.ID)[1:6],
			"LOADED failed FAILED", "FAILED restored LOADED", "LOADED failed FAILED", "FAILED restored LOADED", "LOADED ran UPLOADED")
		equal(w, "recorded error", must(n.History(w.ctx, info.ID))[1].Error, "boom")
		if k := keys.all(); k[1] != k[2] || k[2] != k[3] || k[0] == k[1] || k[3] == k[4] {
			w.Errorf("keys %v should be the same within a visit and only there", k)
		}
	})
}

func TestABackoffIsStoredHoldsNoWorkerAndSurvivesARestart(t *testing.T) {
	everywhere(t, func(w *world) {
		kind := single("slow", func(_ context.Context, job *noteJob) error {
			if job.Data.Text == "fail" && job.Attempt == 1 {
				return errBoom
			}
			return nil
		}, jobs.DefaultRetry(jobs.Retry{Initial: time.Hour}))
		config := orchestrator.Config{Types: []jobs.Definition{kind}, Workers: 1}
		n := w.start(config)
		id := n.add(kind.New(note{"fail"}))
		info := n.phase(id, jobs.Scheduled)
		if info.Status != states.Failed || info.LastStatus != states.Pending || info.Ended() || info.WakeAt.Sub(info.UpdatedAt) < time.Hour {
			w.Fatalf("waiting job is %+v", info)
		}
		n.ends(states.Finished, n.add(kind.New(note{})))
		n.stop()
		n = w.start(config)
		equal(w, "due time", n.get(id).WakeAt, info.WakeAt)
		w.ok(n.Retry(w.ctx, id))
		n.ends(states.Finished, id)
	})
}

func TestADeadLetterResumesAtLastStatusWithAFreshBudget(t *testing.T) {
	everywhere(t, func(w *world) {
		var first atomic.Int32
		kind := pipeline(func(_ context.Context, job *noteJob) error {
			if job.State == states.Pending {
				first.Add(1)
			} else if job.State == states.Uploaded && job.Attempt < 6 {
				return errBoom
			}
			return nil
		})
		n := w.start(types(kind))
		info := n.ends(states.Failed, n.add(kind.New(note{})))
		if info.LastStatus != states.Uploaded || info.Reason != jobs.OutOfRetries || info.Error != "boom" || info.Retries != 2 {
			w.Fatalf("dead letter is %+v", info)
		}
		w.ok(w.client(types()).Retry(orchestrator.WithActor(w.ctx, "on\tcall"), info.ID))
		equal(w, "retries", n.ends(states.Finished, info.ID).Retries, 5)
		equal(w, "runs of the first state", first.Load(), 1)
		equal(w, "actor", must(n.History(w.ctx, info.ID))[7].Actor, "on call")
		w.is(n.Retry(w.ctx, info.ID), orchestrator.ErrEnded)
	})
}

func TestEveryWayOfFailing(t *testing.T) {
	everywhere(t, func(w *world) {
		type wild struct {
			How   string
			Extra any
		}
		kind := jobs.Define("wild", jobs.Handlers[wild]{states.Pending: {
			Next: states.Finished, Timeout: 2 * time.Second, Retry: jobs.Retry{Attempts: 1},
			Run: func(ctx context.Context, job *jobs.Job[wild]) error {
				switch job.Data.How {
				case "permanent":
					return fmt.Errorf("wrapped: %w", jobs.Permanent(errBoom))
				case "panic":
					panic("at the disco")
				case "goexit":
					runtime.Goexit()
				case "timeout":
					<-ctx.Done()
				case "goto":
					job.Goto(states.Loaded)
				case "unencodable":
					job.Data.Extra = make(chan int)
				case "huge":
					job.Data.Extra = strings.Repeat("x", 1<<20)
				case "dirty":
					return errors.New("a\x00b\xff'\"\\?0\x1b" + strings.Repeat("é", 1<<20))
				case "snooze":
					return jobs.Snooze(-1)
				}
				return nil
			},
		}})
		n := w.start(types(kind))
		for _, c := range []struct {
			how, says string
			reason    jobs.Reason
		}{
			{"permanent", "wrapped: boom", jobs.PermanentError},
			{"panic", "run_test.go", jobs.OutOfRetries},
			{"goexit", "Goexit", jobs.OutOfRetries},
			{"timeout", "timed out after 2s", jobs.OutOfRetries},
			{"goto", `Goto("LOADED")`, jobs.PermanentError},
			{"unencodable", "cannot be JSON", jobs.PermanentError},
			{"huge", "limit is 1048576", jobs.PermanentError},
			{"dirty", "a\uFFFDb\uFFFD'\"\\?0\uFFFDé", jobs.OutOfRetries},
			{"snooze", "Snooze is -1ns", jobs.PermanentError},
		} {
			info := n.ends(states.Failed, n.add(kind.New(wild{How: c.how})))
			if info = n.get(info.ID); !strings.Contains(info.Error, c.says) || len(info.Error) > 8<<10 || info.Reason != c.reason {
				w.Errorf("%s: reason %s, error %.300q", c.how, info.Reason, info.Error)
			}
			equal(w, "data", string(info.Data), `{"How":"`+c.how+`","Extra":null}`)
		}
		n.ends(states.Finished, n.add(kind.New(wild{})))
	})
}

func TestALoopKeepsItsWholeHistoryAndSharesTheWorker(t *testing.T) {
	everywhere(t, func(w *world) {
		var otherRan atomic.Bool
		other := single("other", func(context.Context, *noteJob) error { otherRan.Store(true); return nil })
		loop := jobs.Define("loop", jobs.Handlers[int]{states.Pending: {
			Next: states.Pending, Branches: []states.State{states.Finished},
			Run: func(_ context.Context, job *jobs.Job[int]) error {
				if job.Data++; job.Data >= 60 && otherRan.Load() {
					job.Goto(states.Finished)
				}
				time.Sleep(time.Millisecond)
				return nil
			},
		}})
		n := w.start(orchestrator.Config{Types: []jobs.Definition{loop, other}, Workers: 1})
		id := n.add(loop.New(0))
		n.add(other.New(note{}))
		rounds := must(loop.Data(n.ends(states.Finished, id)))
		equal(w, "entries", len(n.story(id)), rounds)
	})
}

func TestABacklogFromBeforeTheStartDrains(t *testing.T) {
	everywhere(t, func(w *world) {
		var runs atomic.Int32
		kind := pipeline(func(context.Context, *noteJob) error { runs.Add(1); return nil })
		client := w.client(types(kind))
		ids := client.addMany(600, func(int) jobs.Request { return kind.New(note{}) })
		for range 3 {
			w.start(orchestrator.Config{Types: []jobs.Definition{kind}, Workers: 20})
		}
		client.ends(states.Finished, ids...)
		equal(w, "handler runs", runs.Load(), 4*600)
	})
}

func TestShutdownLetsHandlersFinishThenReleasesTheRestUncharged(t *testing.T) {
	everywhere(t, func(w *world) {
		polite, never, deaf, wake := newGate(), newGate(), make(chan string, 1), make(chan struct{})
		defer close(wake)
		once := jobs.DefaultRetry(jobs.Retry{Attempts: 1})
		kind := pipeline(func(ctx context.Context, job *noteJob) error {
			switch job.Data.Text {
			case "polite":
				return polite.run(ctx, job)
			case "deaf":
				deaf <- job.ID
				<-wake
				return nil
			default:
				return never.run(ctx, job)
			}
		}, once)
		n := w.start(orchestrator.Config{Types: []jobs.Definition{kind}, Grace: time.Second})
		ids := []string{n.add(kind.New(note{"polite"})), n.add(kind.New(note{"slow"})), n.add(kind.New(note{"deaf"}))}
		_, _, _ = receive(w, polite.entered), receive(w, never.entered), receive(w, deaf)
		time.AfterFunc(200*time.Millisecond, polite.open)
		n.stop()
		same(w, "history of the one that finished", n.story(ids[0]), "PENDING ran LOADED")
		for _, id := range ids[1:] {
			same(w, "history", n.story(id), "PENDING interrupted PENDING")
			equal(w, "phase", n.get(id).Phase, jobs.Ready)
		}
		equal(w, "nodes", len(must(n.Nodes(w.ctx))), 0)
		equal(w, "retries", w.start(types(pipeline(nothing, once))).ends(states.Finished, ids...).Retries, 0)
	})
}

func TestCancelReachesARunningHandlerFromAnotherProcess(t *testing.T) {
	everywhere(t, func(w *world) {
		g := newGate()
		kind := pipeline(func(ctx context.Context, job *noteJob) error {
			if err := g.run(ctx, job); job.Data.Text == "" {
				return err
			}
			job.Data.Text = "done all the same"
			return nil
		})
		n, client := w.start(types(kind)), w.client(types())
		for data, want := range map[string]string{"": "", "stubborn": "done all the same"} {
			id := n.add(kind.New(note{data}))
			receive(w, g.entered)
			w.ok(client.Cancel(w.ctx, id))
			equal(w, "data", must(kind.Data(client.ends(states.Canceled, id))).Text, want)
			same(w, "history", n.story(id), "PENDING canceled CANCELED")
			w.is(client.Cancel(w.ctx, id), orchestrator.ErrEnded)
		}
	})
}

func TestACancelThatReturnedNilTakesEffectWhateverItRacesWith(t *testing.T) {
	everywhere(t, func(w *world) {
		kind := pipeline(nothing)
		n, client := w.start(types(kind)), w.client(types())
		for i := range 60 {
			id := n.add(kind.New(note{}))
			time.Sleep(time.Duration(i) * 50 * time.Microsecond)
			if err := client.Cancel(w.ctx, id); err == nil {
				n.ends(states.Canceled, id)
			} else {
				w.is(err, orchestrator.ErrEnded)
				n.ends(states.Finished, id)
			}
		}
	})
}

func TestProgressShowsElsewhereWhileTheHandlerRuns(t *testing.T) {
	everywhere(t, func(w *world) {
		g := newGate()
		kind := single("busy", func(ctx context.Context, job *noteJob) error {
			for i := range int64(1001) {
				job.Progress(i, -1)
			}
			return g.run(ctx, job)
		})
		id := w.start(types(kind)).add(kind.New(note{}))
		client := w.client(types())
		client.until(id, func(info jobs.Info) bool { return info.Progress == jobs.Progress{Done: 1000} })
		g.open()
		equal(w, "status from Wait", must(client.Wait(w.ctx, id)).Status, states.Finished)
	})
}

func TestWatchYieldsEachLocalChangeInOrder(t *testing.T) {
	everywhere(t, func(w *world) {
		kind := pipeline(nothing)
		n := w.client(types(kind))
		var seen []states.State
		for info, err := range n.Watch(w.ctx, n.add(kind.New(note{}))) {
			if w.ok(err); len(seen) == 0 {
				n.run()
			}
			if len(seen) == 0 || seen[len(seen)-1] != info.Status {
				seen = append(seen, info.Status)
			}
		}
		same(w, "states", seen, states.Pending, states.Loaded, states.Uploaded, states.Notified, states.Finished)
	})
}

func TestMiddlewareWrapsEachAttemptAndTheObserverSeesEachTransition(t *testing.T) {
	everywhere(t, func(w *world) {
		var calls, observed journal[string]
		layer := func(name string) orchestrator.Middleware {
			return func(ctx context.Context, job jobs.Info, next func(context.Context) error) error {
				err := next(ctx)
				calls.add(fmt.Sprintf("%s %d %t", name, job.Attempt, err == nil))
				return err
			}
		}
		kind := single("flaky", func(_ context.Context, job *noteJob) error {
			if job.Attempt == 1 {
				panic("first")
			}
			return nil
		})
		n := w.start(orchestrator.Config{
			Types: []jobs.Definition{kind}, Middleware: []orchestrator.Middleware{layer("outer"), layer("inner")},
			Observer: func(_ jobs.Info, t jobs.Transition) { observed.add(string(t.Cause)); panic("harmless") },
		})
		n.ends(states.Finished, n.add(kind.New(note{})))
		n.stop()
		same(w, "calls", calls.all(), "inner 1 false", "outer 1 false", "inner 2 true", "outer 2 true")
		same(w, "observed", slices.Sorted(slices.Values(observed.all())), "failed", "ran", "restored")
	})
}
