package orchestrator_test

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/orchestrator"
	"github.com/pawl/pawl/states"
)

type queue = orchestrator.Queue

func (n *node) says(id, want string) {
	n.w.Helper()
	if got := must(n.Explain(n.w.ctx, id)).Text; !strings.Contains(got, want) {
		n.w.Fatalf("the explanation is %q, want %q in it", got, want)
	}
}

func TestAQueueExistsOnFirstUseAndAnEmptyOneCanBeDeleted(t *testing.T) {
	everywhere(t, func(w *world) {
		kind := single("kind", nothing)
		n := w.client(types(kind))
		id := n.add(kind.New(note{}, jobs.Queue("b")))
		want := queue{Name: "a", Description: "it's ?0", MaxRunning: 1, Rate: 0.5, MaxLength: 2, TTL: time.Hour, Paused: true}
		must(n.UpdateQueue(w.ctx, "a", func(q *queue) { *q = want }))
		same(w, "queues", must(n.Queues(w.ctx)), want, queue{Name: "b"})
		w.is(n.DeleteQueue(w.ctx, "b"), orchestrator.ErrConflict)
		n.run().ends(states.Finished, id)
		w.ok(n.DeleteQueue(w.ctx, "a"))
		same(w, "queues", must(n.Queues(w.ctx)), queue{Name: "b"})
		w.ok(n.DeleteQueue(w.ctx, "b"))
		w.is(n.DeleteQueue(w.ctx, "b"), orchestrator.ErrNotFound)
		for field, bad := range map[string]queue{"MaxRunning": {MaxRunning: -1}, "Rate": {Rate: math.NaN()}, "MaxLength": {MaxLength: -1}, "TTL": {TTL: -1}} {
			_, err := n.UpdateQueue(w.ctx, "c", func(q *queue) { *q = bad })
			if w.is(err, orchestrator.ErrInvalid); !strings.Contains(err.Error(), field) {
				w.Errorf("%q does not name %s", err, field)
			}
		}
		w.is(n.PauseQueue(w.ctx, ""), orchestrator.ErrInvalid)
		same(w, "queues", must(n.Queues(w.ctx)))
	})
}

func TestPauseLetsAHandlerFinishAndStartsNoOtherNotEvenTheNextState(t *testing.T) {
	everywhere(t, func(w *world) {
		g := newGate()
		kind := pipeline(g.run)
		n := w.start(types(kind))
		first := n.add(kind.New(note{}))
		receive(w, g.entered)
		w.ok(n.PauseQueue(w.ctx, "default"))
		second := n.add(kind.New(note{}))
		g.open()
		equal(w, "status", n.phase(first, jobs.Ready).Status, states.Loaded)
		n.ends(states.Finished, n.add(kind.New(note{}, jobs.Queue("other"))))
		equal(w, "handlers started", len(g.entered), 4)
		n.says(second, `Queue "default" is paused`)
		w.ok(w.client(types()).ResumeQueue(w.ctx, "default"))
		n.ends(states.Finished, first, second)
	})
}

func TestHigherPriorityFirstAndOldestFirstAmongEqualsAcrossTypes(t *testing.T) {
	everywhere(t, func(w *world) {
		var ran journal[string]
		record := func(_ context.Context, job *noteJob) error { ran.add(job.Data.Text); return nil }
		kinds := []*jobs.Type[note]{single("a", record), single("b", record)}
		n := w.client(orchestrator.Config{Types: []jobs.Definition{kinds[0], kinds[1]}, Workers: 1})
		priorities := []int{0, -1, 5, 0, 5, 0, 9}
		ids := n.addMany(len(priorities), func(i int) jobs.Request { return kinds[i%2].New(note{fmt.Sprint(i)}, jobs.Priority(priorities[i])) })
		n.run().ends(states.Finished, ids...)
		equal(w, "order", strings.Join(ran.all(), ""), "6240351")
	})
}

func TestALimitHoldsAcrossNodesAndIsUsed(t *testing.T) {
	everywhere(t, func(w *world) {
		var running, most atomic.Int32
		g := newGate()
		kind := single("kind", func(ctx context.Context, job *noteJob) error {
			defer running.Add(-1)
			for now := running.Add(1); now > most.Load(); {
				most.CompareAndSwap(most.Load(), now)
			}
			time.Sleep(2 * time.Millisecond)
			return g.run(ctx, job)
		})
		client := w.client(types(kind))
		must(client.UpdateQueue(w.ctx, "default", func(q *queue) { q.MaxRunning = 4 }))
		ids := client.addMany(80, func(int) jobs.Request { return kind.New(note{}) })
		for range 3 {
			w.start(orchestrator.Config{Types: []jobs.Definition{kind}, Workers: 2})
		}
		for range 4 {
			receive(w, g.entered)
		}
		must(client.UpdateQueue(w.ctx, "default", func(q *queue) { q.MaxRunning = 5 }))
		receive(w, g.entered)
		g.open()
		client.ends(states.Finished, ids...)
		equal(w, "most at once", most.Load(), 5)
	})
}

func TestARateHoldsAcrossNodes(t *testing.T) {
	everywhere(t, func(w *world) {
		kind := single("kind", nothing)
		client := w.client(types(kind))
		must(client.UpdateQueue(w.ctx, "default", func(q *queue) { q.Rate = 50 }))
		w.start(types(kind))
		w.start(types(kind))
		began := time.Now()
		client.ends(states.Finished, client.addMany(31, func(int) jobs.Request { return kind.New(note{}) })...)
		if took := time.Since(began); took < 550*time.Millisecond { // 30 gaps of 20 ms, less the burst
			w.Errorf("31 jobs started within %s", took)
		}
	})
}

func TestASlowOrFloodedQueueCannotStarveAnother(t *testing.T) {
	everywhere(t, func(w *world) {
		g := newGate()
		var flooded atomic.Int32
		slow, quick := single("slow", g.run, jobs.DefaultQueue("slow")), single("quick", nothing)
		flood := single("flood", func(context.Context, *noteJob) error { flooded.Add(1); time.Sleep(5 * time.Millisecond); return nil }, jobs.DefaultQueue("flood"))
		n := w.start(orchestrator.Config{Types: []jobs.Definition{slow, quick, flood}, Workers: 3})
		n.addMany(10, func(int) jobs.Request { return slow.New(note{}) })
		for range 3 {
			receive(w, g.entered)
		}
		n.ends(states.Finished, n.addMany(10, func(int) jobs.Request { return quick.New(note{}) })...)
		equal(w, "further slow jobs started", len(g.entered), 0)
		g.open()
		n.addMany(3000, func(int) jobs.Request { return flood.New(note{}, jobs.Priority(9)) })
		n.ends(states.Finished, n.add(quick.New(note{})))
		if flooded.Load() > 1500 {
			w.Errorf("the quick job waited for %d of the flood", flooded.Load())
		}
	})
}

func TestAFullQueueRefusesOrMakesTheAddWait(t *testing.T) {
	everywhere(t, func(w *world) {
		g := newGate()
		kind := single("kind", g.run)
		n := w.start(types(kind))
		must(n.UpdateQueue(w.ctx, "default", func(q *queue) { q.MaxLength = 5 }))
		keyed := n.add(kind.New(note{}, jobs.Unique("k"), jobs.Delay(time.Hour)))
		var added atomic.Int32
		var adders sync.WaitGroup
		for range 12 {
			adders.Go(func() {
				if _, err := n.Add(w.ctx, kind.New(note{})); err == nil {
					added.Add(1)
				}
			})
		}
		adders.Wait()
		equal(w, "racing adds let in", added.Load(), 4)
		_, err := n.Add(w.ctx, kind.New(note{}))
		w.is(err, orchestrator.ErrQueueFull)
		equal(w, "a duplicate needs no room", n.add(kind.New(note{}, jobs.Unique("k"))), keyed)
		patient := kind.New(note{}, jobs.WaitForRoom())
		_, err = n.AddMany(w.ctx, slices.Repeat([]jobs.Request{patient}, 6))
		w.is(err, orchestrator.ErrQueueFull)
		short, cancel := context.WithTimeout(w.ctx, 300*time.Millisecond)
		defer cancel()
		_, err = n.Add(short, patient)
		w.is(err, context.DeadlineExceeded)
		time.AfterFunc(50*time.Millisecond, g.open)
		n.ends(states.Finished, n.add(patient))
	})
}

func TestAJobThatHasNotStartedInTimeExpires(t *testing.T) {
	everywhere(t, func(w *world) {
		kind := pipeline(func(_ context.Context, job *noteJob) error {
			if job.State == states.Loaded && job.Attempt == 1 {
				return jobs.RetryAfter(errBoom, time.Hour)
			}
			return nil
		})
		n := w.start(types(kind))
		must(n.UpdateQueue(w.ctx, "brief", func(q *queue) { q.Paused, q.TTL = true, 20*time.Millisecond }))
		must(n.UpdateQueue(w.ctx, "long", func(q *queue) { q.Paused, q.TTL = true, time.Hour }))
		started := n.phase(n.add(kind.New(note{}, jobs.TTL(time.Hour), jobs.OrderKey("k"))), jobs.Scheduled)
		equal(w, "expiry of a job that has started", started.ExpiresAt, time.Time{})
		for _, options := range [][]jobs.Option{
			{jobs.Queue("brief")}, {jobs.Queue("brief"), jobs.TTL(time.Hour)}, {jobs.Queue("long"), jobs.TTL(20 * time.Millisecond)},
			{jobs.Queue("brief"), jobs.Delay(30 * time.Millisecond)}, {jobs.OrderKey("k"), jobs.TTL(20 * time.Millisecond)},
		} {
			info := n.ends(states.Failed, n.add(kind.New(note{}, options...)))
			equal(w, "reason", info.Reason, jobs.Expired)
			w.ok(n.Retry(w.ctx, info.ID))
			equal(w, "expiry after a retry", n.get(info.ID).ExpiresAt, time.Time{})
		}
	})
}

func TestJobsOfOneKeyRunInOrderThroughRetriesAndWaitsOnManyNodes(t *testing.T) {
	everywhere(t, func(w *world) {
		const keys, each = 4, 12
		var ran [keys]journal[int]
		step := func(_ context.Context, job *jobs.Job[int]) error {
			if job.Data%5 == 0 && job.Attempt == 1 {
				return errBoom
			}
			ran[job.Data%keys].add(job.Data)
			return nil
		}
		table := jobs.Handlers[int]{
			states.Pending: {Run: step, Next: "REST"}, "REST": {After: time.Millisecond, Next: "AGAIN"}, "AGAIN": {Run: step, Next: states.Finished},
		}
		a, b := jobs.Define("a", table, quickly), jobs.Define("b", table, quickly)
		n := w.start(types(a, b))
		w.start(types(a, b))
		request := func(i int) jobs.Request {
			return []*jobs.Type[int]{a, b}[i/keys%2].New(i, jobs.OrderKey(fmt.Sprint(i%keys)), jobs.Priority(i), jobs.Delay(time.Duration(i%3)*time.Millisecond))
		}
		ids := n.addMany(keys*each/2, request)
		for i := len(ids); i < keys*each; i++ {
			ids = append(ids, n.add(request(i)))
		}
		n.ends(states.Finished, ids...)
		for key := range ran {
			if got := ran[key].all(); len(got) != 2*each || !slices.IsSorted(got) {
				w.Errorf("key %d ran %v", key, got)
			}
		}
	})
}

func TestALongLineAtOneKeyHoldsUpNoOtherAndSaysWhatItWaitsFor(t *testing.T) {
	everywhere(t, func(w *world) {
		g := newGate()
		stuck, quick := single("stuck", g.run), single("quick", nothing)
		n := w.start(orchestrator.Config{Types: []jobs.Definition{stuck, quick}, Workers: 2})
		line := 10_000
		if testing.Short() || w.crawls() {
			line = 500
		}
		ids := n.addMany(line, func(int) jobs.Request { return stuck.New(note{}, jobs.OrderKey("busy")) })
		equal(w, "first to run", receive(w, g.entered), ids[0])
		n.ends(states.Finished, n.add(quick.New(note{}, jobs.OrderKey("other"))), n.add(quick.New(note{})))
		equal(w, "behind", must(n.Explain(w.ctx, ids[9])).Behind, ids[0])
		w.ok(n.Cancel(w.ctx, ids[1]))
		w.ok(n.Cancel(w.ctx, ids[0]))
		equal(w, "next to run", receive(w, g.entered), ids[2])
	})
}

func TestADeadLetterFreesItsKeyUnlessItsTypeHoldsIt(t *testing.T) {
	everywhere(t, func(w *world) {
		failOnce := func(_ context.Context, job *noteJob) error {
			if job.Attempt == 1 {
				return jobs.Permanent(errBoom)
			}
			return nil
		}
		frees, holds, next := single("frees", failOnce), single("holds", failOnce, jobs.HoldOrderKey()), single("next", nothing)
		n := w.start(orchestrator.Config{Types: []jobs.Definition{frees, holds, next}})
		key := jobs.OrderKey("k")
		dead := n.add(frees.New(note{}, key))
		n.ends(states.Finished, n.add(next.New(note{}, key)))
		w.ok(n.Retry(w.ctx, dead))
		n.ends(states.Finished, dead)
		for _, free := range []func(context.Context, string) error{n.Retry, n.Cancel, n.Delete} {
			dead := n.ends(states.Failed, n.add(holds.New(note{}, key))).ID
			behind := n.add(next.New(note{}, key))
			n.ends(states.Finished, n.add(next.New(note{}, jobs.OrderKey("other"))))
			equal(w, "behind", must(n.Explain(w.ctx, behind)).Behind, dead)
			w.ok(free(w.ctx, dead))
			n.ends(states.Finished, behind)
		}
	})
}

func TestDeadLettersAreRetriedCancelledAndDeletedByFilter(t *testing.T) {
	everywhere(t, func(w *world) {
		kind := single("kind", func(_ context.Context, job *noteJob) error {
			if job.Attempt == 1 {
				return jobs.Permanent(errBoom)
			}
			return nil
		})
		n := w.start(types(kind))
		lot := func(name string, count int) ([]string, orchestrator.Filter) {
			ids := n.addMany(count, func(int) jobs.Request { return kind.New(note{}, jobs.Label("lot", name)) })
			n.ends(states.Failed, ids...)
			return ids, orchestrator.Filter{Reason: jobs.PermanentError, Labels: map[string]string{"lot": name}}
		}
		retried, toRetry := lot("retry", 110)
		canceled, toCancel := lot("cancel", 3)
		_, toDelete := lot("delete", 4)
		live := n.add(kind.New(note{}, jobs.Delay(time.Hour)))
		equal(w, "retried", must(n.RetryAll(w.ctx, toRetry)), 110)
		equal(w, "cancelled", must(n.CancelAll(w.ctx, toCancel)), 3)
		equal(w, "deleted", must(n.DeleteAll(w.ctx, toDelete)), 4)
		n.ends(states.Finished, retried...)
		n.ends(states.Canceled, canceled...)
		w.is(n.Delete(w.ctx, live), orchestrator.ErrConflict)
		equal(w, "deleted", must(n.DeleteAll(w.ctx, orchestrator.Filter{})), 113)
		same(w, "left", idsOf(must(n.List(w.ctx, orchestrator.Filter{})).Jobs), live)
		var tags int
		w.ok(n.store.DB().QueryRow("SELECT count(*) FROM pawl_tags").Scan(&tags))
		equal(w, "tags left", tags, 0)
	})
}

func TestCountsAreExactForSmallGroupsAndMarkedWhereEstimated(t *testing.T) {
	everywhere(t, func(w *world) {
		g := newGate()
		kind := single("kind", func(ctx context.Context, job *noteJob) error {
			if job.Data.Text == "die" {
				return jobs.Permanent(errBoom)
			}
			return g.run(ctx, job)
		})
		n := w.start(orchestrator.Config{Types: []jobs.Definition{kind}, Queues: []string{"default"}})
		old := n.get(n.add(kind.New(note{}, jobs.Queue("idle"))))
		n.ends(states.Failed, n.add(kind.New(note{"die"})), n.add(kind.New(note{"die"})))
		n.add(kind.New(note{}))
		receive(w, g.entered)
		n.addMany(12_000, func(i int) jobs.Request { return kind.New(note{}, jobs.Queue("idle"), jobs.Priority(i%3-1)) })
		least := time.Since(old.CreatedAt)
		var got []string
		for _, c := range must(n.Counts(w.ctx)) {
			if c.Estimated && (c.Jobs < 11_000 || c.Jobs > 13_000 || c.Oldest < least) {
				w.Errorf("12,001 jobs, the oldest of %s, are counted as %+v", least, c)
			} else if c.Estimated {
				c.Jobs = -1
			}
			got = append(got, fmt.Sprintf("%s %s %s %s %d", c.Queue, c.Status, c.Phase, c.Reason, c.Jobs))
		}
		same(w, "counts", got, "default PENDING running  1", "default FAILED done permanent 2", "idle PENDING ready  -1")
		n.stop()
		var dead int64
		for _, minute := range must(n.Activity(w.ctx, time.Hour)) {
			dead += minute.Dead
		}
		equal(w, "dead letters in the activity", dead, 2)
	})
}
