package orchestrator_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/orchestrator"
	"github.com/pawl/pawl/states"
)

func TestDelayedJobsRunOnceAndNeverEarly(t *testing.T) {
	everywhere(t, func(w *world) {
		var runs atomic.Int32
		kind := jobs.Define("kind", jobs.Handlers[time.Time]{states.Pending: {Next: states.Finished, Run: func(_ context.Context, job *jobs.Job[time.Time]) error {
			if runs.Add(1); time.Now().Before(job.Data) {
				return jobs.Permanent(fmt.Errorf("%s early", time.Until(job.Data)))
			}
			return nil
		}}})
		w.start(types(kind))
		w.start(types(kind))
		client := w.client(types())
		var ids []string
		for i := range 30 {
			d := time.Duration(i) * time.Millisecond
			due := time.Now().Add(d)
			ids = append(ids, client.add(kind.New(due, jobs.Delay(d))), client.add(kind.New(due.Add(d), jobs.At(due.Add(d)))))
		}
		past := must(client.Add(w.ctx, kind.New(time.Time{}, jobs.At(time.Now().Add(-time.Hour)))))
		equal(w, "phase of a job due in the past", past.Phase, jobs.Ready)
		client.ends(states.Finished, append(ids, past.ID)...)
		equal(w, "runs", runs.Load(), 61)
	})
}

func TestADelayedJobCanBeMovedRunNowOrCancelled(t *testing.T) {
	everywhere(t, func(w *world) {
		kind := single("kind", nothing)
		n := w.start(types(kind))
		id, doomed := n.add(kind.New(note{}, jobs.Delay(time.Hour))), n.add(kind.New(note{}, jobs.Delay(time.Hour)))
		tomorrow := time.Now().Add(24 * time.Hour).Truncate(time.Second).UTC()
		w.ok(n.Reschedule(w.ctx, id, tomorrow))
		equal(w, "due time", n.get(id).WakeAt, tomorrow)
		w.ok(n.Reschedule(w.ctx, id, time.Time{}))
		n.ends(states.Finished, id)
		w.is(n.Reschedule(w.ctx, id, tomorrow), orchestrator.ErrEnded)
		w.ok(n.Cancel(w.ctx, doomed))
		equal(w, "status", n.get(doomed).Status, states.Canceled)
	})
}

func TestSnoozeChargesNoAttemptAndRetryAfterStretchesTheBackoff(t *testing.T) {
	everywhere(t, func(w *world) {
		var calls atomic.Int32
		kind := single("kind", func(_ context.Context, job *noteJob) error {
			if calls.Add(1) <= 5 {
				return jobs.Snooze(time.Millisecond)
			}
			return jobs.RetryAfter(fmt.Errorf("attempt %d", job.Attempt), time.Hour)
		})
		n := w.start(types(kind))
		info := n.until(n.add(kind.New(note{})), func(info jobs.Info) bool { return info.Status == states.Failed })
		equal(w, "error", info.Error, "attempt 1")
		equal(w, "retries", info.Retries, 0)
		equal(w, "backoff", info.WakeAt.Sub(info.UpdatedAt).Round(time.Minute), time.Hour)
	})
}

// order reserves, then waits to be paid for as long as its data says.
func order(reserve handler) *jobs.Type[note] {
	return jobs.Define("order", jobs.Handlers[note]{
		states.Pending: {Next: "UNPAID", OnCancel: "EXPIRED", Run: func(ctx context.Context, job *noteJob) error {
			if d, err := time.ParseDuration(job.Data.Text); err == nil {
				job.WaitFor(d)
			}
			return reserve(ctx, job)
		}},
		"UNPAID":  {On: jobs.Signals{"paid": "PASSING"}, After: time.Hour, Next: "EXPIRED", OnCancel: "EXPIRED"},
		"PASSING": {Next: "PAID"},
		"PAID": {Next: "SHIPPED", Run: func(_ context.Context, job *noteJob) error {
			signal, _ := job.Signal()
			if job.Data.Text = signal.Name + " " + string(signal.Payload); job.Attempt == 1 {
				return errBoom
			}
			return nil
		}},
		"SHIPPED": {On: jobs.Signals{"arrived": states.Finished}},
		"EXPIRED": {Run: nothing, Next: states.Canceled},
	}, quickly)
}

func TestSignalsArriveEarlyOnTimeAndTooLate(t *testing.T) {
	everywhere(t, func(w *world) {
		g := newGate()
		kind := order(g.run)
		n, client := w.start(types(kind)), w.client(types())
		early := n.add(kind.New(note{}))
		receive(w, g.entered)
		w.ok(client.Signal(w.ctx, early, "arrived", nil))
		w.ok(client.Signal(w.ctx, early, "paid", map[string]int64{"cents": 1<<53 + 1}))
		w.is(client.Signal(w.ctx, early, "refund", nil), orchestrator.ErrUnknownSignal)
		w.is(client.Signal(w.ctx, early, "paid", strings.Repeat("x", 64<<10)), orchestrator.ErrTooLarge)
		w.is(client.Signal(w.ctx, early, "paid", "\xff"), orchestrator.ErrBadData)
		g.open()
		equal(w, "data", must(kind.Data(n.ends(states.Finished, early))).Text, `paid {"cents":9007199254740993}`)
		w.is(client.Signal(w.ctx, early, "paid", nil), orchestrator.ErrTooLate)

		n.phase(n.add(kind.New(note{}, jobs.Unique("order 7"))), jobs.Waiting)
		n.stop()
		id := must(client.Find(w.ctx, "order", "order 7")).ID
		w.ok(client.Signal(w.ctx, id, "paid", nil))
		w.is(client.Signal(w.ctx, id, "paid", nil), orchestrator.ErrTooLate)
		for range 32 {
			w.ok(client.Signal(w.ctx, id, "arrived", nil))
		}
		w.is(client.Signal(w.ctx, id, "arrived", nil), orchestrator.ErrTooLarge)
		w.start(types(kind)).ends(states.Finished, id)
	})
}

func TestWhenASignalRacesTheTimeoutOneWinsAndTheSenderKnows(t *testing.T) {
	everywhere(t, func(w *world) {
		kind := order(nothing)
		n, client := w.start(types(kind)), w.client(types())
		n.ends(states.Canceled, n.add(kind.New(note{"1ms"})))
		for i := range 40 {
			id := n.add(kind.New(note{"5ms"}))
			time.Sleep(time.Duration(i) * 400 * time.Microsecond)
			if err := client.Signal(w.ctx, id, "paid", nil); err == nil {
				n.until(id, func(info jobs.Info) bool { return info.Status == "SHIPPED" })
			} else {
				w.is(err, orchestrator.ErrTooLate)
				n.ends(states.Canceled, id)
			}
		}
	})
}

// family spawns Data children, which run child, and sums what they leave.
func family(child func(context.Context, *jobs.Job[int]) error) (parent, kid *jobs.Type[int]) {
	kid = jobs.Define("child", jobs.Handlers[int]{states.Pending: {Run: child, Next: states.Finished}})
	return jobs.Define("parent", jobs.Handlers[int]{
		states.Pending: {Next: "JOIN", Run: func(_ context.Context, job *jobs.Job[int]) error {
			for i := range job.Data {
				job.Spawn(kid.New(i, jobs.Label("child", "yes")))
			}
			return nil
		}},
		"JOIN": {Join: true, Next: "SUM"},
		"SUM": {Next: states.Finished, Run: func(ctx context.Context, job *jobs.Job[int]) error {
			job.Data = 0
			for info, err := range job.Children(ctx) {
				if err != nil {
					return err
				}
				if info.Status == states.Finished {
					job.Data += must(kid.Data(info))
				} else if info.Status != states.Failed || info.Error != "boom" {
					return jobs.Permanent(fmt.Errorf("odd child %+v", info))
				}
			}
			return nil
		}},
	}), kid
}

func TestAJoinGoesOnWhenAllChildrenHaveEndedAndReadsThem(t *testing.T) {
	everywhere(t, func(w *world) {
		parent, kid := family(func(_ context.Context, job *jobs.Job[int]) error {
			if job.Data == 3 || job.Labels["tenant"] != "t" || job.Labels["child"] != "yes" {
				return jobs.Permanent(errBoom)
			}
			job.Data *= 2
			return nil
		})
		n := w.start(types(parent, kid))
		w.start(types(parent, kid))
		many := 10_000
		if testing.Short() || w.kind == "pgbouncer" || w.crawls() {
			many = 450
		}
		for _, count := range []int{0, 5, many} {
			info := n.ends(states.Finished, n.add(parent.New(count, jobs.Label("tenant", "t"))))
			equal(w, "sum", must(parent.Data(info)), max(0, count*(count-1)-6))
			equal(w, "children listed", len(must(n.List(w.ctx, orchestrator.Filter{Parent: info.ID})).Jobs), min(count, 50))
		}
	})
}

func TestEachJoinCoversItsOwnChildrenWhoReportOnce(t *testing.T) {
	everywhere(t, func(w *world) {
		kid := single("child", func(_ context.Context, job *noteJob) error {
			if job.Attempt == 1 {
				return jobs.Permanent(errBoom)
			}
			return nil
		})
		read := func(ctx context.Context, job *noteJob) error {
			for info, err := range job.Children(ctx) {
				job.Data.Text += fmt.Sprint(must(kid.Data(info)).Text, " ", info.Status, err, "; ")
			}
			if job.State != "LAST" {
				job.Spawn(kid.New(note{string(job.State)}))
			}
			return nil
		}
		parent := jobs.Define("parent", jobs.Handlers[note]{
			states.Pending: {Run: read, Next: "JOIN1"}, "JOIN1": {Join: true, Next: "HOLD"}, "HOLD": {On: jobs.Signals{"go": "MIDDLE"}},
			"MIDDLE": {Run: read, Next: "JOIN2"}, "JOIN2": {Join: true, Next: "LAST"}, "LAST": {Run: read, Next: states.Finished},
		})
		n := w.start(orchestrator.Config{Types: []jobs.Definition{parent, kid}, Retention: orchestrator.Retention{Ended: time.Millisecond}})
		id := n.add(parent.New(note{}, jobs.UniqueFor("keeps it from being pruned", time.Hour)))
		n.until(id, func(info jobs.Info) bool { return info.Status == "HOLD" })
		first := must(n.List(w.ctx, orchestrator.Filter{Parent: id})).Jobs[0].ID
		w.is(n.Delete(w.ctx, first), orchestrator.ErrConflict)
		w.ok(n.Retry(w.ctx, first))
		n.ends(states.Finished, first)
		loner := n.add(kid.New(note{}, jobs.Delay(time.Hour)))
		w.ok(n.Cancel(w.ctx, loner))
		w.eventually("a later job is pruned", func() bool { _, err := n.Get(w.ctx, loner); return err != nil })
		w.ok(n.Signal(w.ctx, id, "go", nil))
		equal(w, "what it read", must(parent.Data(n.ends(states.Finished, id))).Text, "PENDING FAILED<nil>; MIDDLE FAILED<nil>; ")
	})
}

func TestCancellingAParentCancelsItsChildren(t *testing.T) {
	everywhere(t, func(w *world) {
		entered := make(chan struct{}, 30)
		parent, kid := family(func(ctx context.Context, _ *jobs.Job[int]) error {
			entered <- struct{}{}
			<-ctx.Done()
			return ctx.Err()
		})
		n := w.start(orchestrator.Config{Types: []jobs.Definition{parent, kid}, Workers: 5})
		id := n.add(parent.New(30))
		receive(w, entered)
		w.ok(w.client(types()).Cancel(w.ctx, id))
		children := idsOf(must(n.List(w.ctx, orchestrator.Filter{Parent: id})).Jobs)
		equal(w, "children", len(children), 30)
		n.ends(states.Canceled, append(children, id)...)
	})
}

func TestCleanUpIsDurableKeepsTheFirstErrorAndIsNotInterrupted(t *testing.T) {
	everywhere(t, func(w *world) {
		g := newGate()
		kind := jobs.Define("kind", jobs.Handlers[note]{
			states.Pending: {Run: nothing, Next: states.Loaded},
			states.Loaded:  {Run: func(context.Context, *noteJob) error { return errBoom }, Next: states.Finished},
			"UNDO": {Next: states.Failed, Run: func(ctx context.Context, job *noteJob) error {
				if job.Attempt == 1 || job.Data.Text == "hopeless" {
					return errors.New("undo hiccup")
				}
				why, _ := job.Cleanup()
				job.Data.Text = fmt.Sprint(why.From, " ", why.Error, " ", why.Reason)
				return g.run(ctx, job)
			}},
		}, quickly, jobs.OnFailure("UNDO"))
		n := w.start(types(kind))
		id := n.add(kind.New(note{}))
		receive(w, g.entered)
		w.is(n.Cancel(w.ctx, id), orchestrator.ErrCleaningUp)
		n.stop()
		g.open()
		n = w.start(types(kind))
		info := n.ends(states.Failed, id)
		equal(w, "ending", fmt.Sprint(info.LastStatus, " ", info.Error, " ", info.Reason), "LOADED boom retries")
		equal(w, "what the clean-up saw", must(kind.Data(info)).Text, "LOADED boom retries")
		w.is(n.Retry(w.ctx, id), orchestrator.ErrCleaningUp)
		w.ok(n.Cancel(w.ctx, id))
		equal(w, "status of the discarded dead letter", n.get(id).Status, states.Canceled)
		equal(w, "error", n.ends(states.Failed, n.add(kind.New(note{"hopeless"}))).Error, "boom\nthen the clean-up failed: undo hiccup")
	})
}

func TestOnCancelRunsWhereverTheCancelFindsTheJob(t *testing.T) {
	everywhere(t, func(w *world) {
		g := newGate()
		kind := order(func(ctx context.Context, job *noteJob) error {
			switch job.Data.Text {
			case "running":
				return g.run(ctx, job)
			case "dead":
				return jobs.Permanent(errBoom)
			case "backing off":
				return jobs.RetryAfter(errBoom, time.Hour)
			}
			return nil
		})
		n, client := w.start(types(kind)), w.client(types())
		for how, phase := range map[string]jobs.Phase{"running": jobs.Running, "dead": jobs.Done, "backing off": jobs.Scheduled, "waiting": jobs.Waiting} {
			id := n.phase(n.add(kind.New(note{how})), phase).ID
			w.ok(client.Cancel(w.ctx, id))
			if err := client.Cancel(w.ctx, id); err != nil {
				w.is(err, orchestrator.ErrEnded)
			}
			n.ends(states.Canceled, id)
			if story := n.story(id); !slices.Contains(story, "EXPIRED ran CANCELED") {
				w.Errorf("cancelled while %s: %v", how, story)
			}
		}
	})
}

func TestRetryFromStartsADeadLetterOverAfterItsCleanUp(t *testing.T) {
	everywhere(t, func(w *world) {
		var mended atomic.Bool
		kind := jobs.Define("kind", jobs.Handlers[note]{
			states.Pending: {Run: nothing, Next: states.Loaded},
			states.Loaded: {Next: states.Finished, OnFailure: "UNDO", Run: func(context.Context, *noteJob) error {
				if mended.Load() {
					return nil
				}
				return jobs.Permanent(errBoom)
			}},
			"UNDO": {Run: nothing, Next: states.Failed},
		}, jobs.RetryFrom(states.Pending))
		n := w.start(types(kind))
		id := n.ends(states.Failed, n.add(kind.New(note{}))).ID
		mended.Store(true)
		w.ok(n.Retry(w.ctx, id))
		equal(w, "error", n.ends(states.Finished, id).Error, "")
		same(w, "history", n.story(id)[3:], "UNDO ran FAILED", "FAILED retried PENDING", "PENDING ran LOADED", "LOADED ran FINISHED")
	})
}
