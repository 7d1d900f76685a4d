package orchestratortest_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/orchestrator"
	"github.com/pawl/pawl/orchestrator/orchestratortest"
	"github.com/pawl/pawl/states"
)

func TestSignalAndCancel(t *testing.T) {
	env := orchestratortest.New(t, OrderJob)
	paid, dropped := env.Run(OrderJob.New(Order{})), env.Run(OrderJob.New(Order{}))
	env.AssertPath(env.Signal(paid.ID, "paid", nil).ID, states.Pending, Unpaid, Paid, states.Finished)
	env.AssertPath(env.Cancel(dropped.ID).ID, states.Pending, Unpaid, Expired, states.Canceled)
}

func TestOneHandlerFromAnyState(t *testing.T) {
	env := orchestratortest.New(t, OrderJob)
	id := env.AddAt(Paid, OrderJob.New(Order{Outages: 1}))
	if !env.Step() || env.Step() {
		t.Fatal("there should be one attempt before the backoff")
	}
	env.AssertPath(id, Paid, states.Failed)
	env.Advance(2 * time.Second)
	if order, err := OrderJob.Data(env.Get(id)); order.Steps != "PAID " {
		t.Errorf("data is %+v, %v", order, err)
	}
}

func TestAdvanceStopsAtEveryBackoffTickAndRate(t *testing.T) {
	friday := time.Date(2026, 3, 27, 12, 0, 0, 0, time.UTC)
	env := orchestratortest.NewWith(t, orchestrator.Config{Types: []jobs.Definition{OrderJob}, Schedules: []orchestrator.Schedule{
		{Name: "morning", Cron: "0 6 * * 1-5", Zone: "Europe/Berlin", Job: OrderJob.New(Order{})},
	}}, friday)
	if _, err := env.Orchestrator.UpdateQueue(t.Context(), "slow", func(q *orchestrator.Queue) { q.Rate = 1.0 / 60 }); err != nil {
		t.Fatal(err)
	}
	hopeless := env.Add(OrderJob.New(Order{Outages: 99}))
	env.Add(OrderJob.New(Order{}, jobs.Queue("slow")))
	second := env.Add(OrderJob.New(Order{}, jobs.Queue("slow")))
	env.Advance(59 * time.Second)
	env.AssertPath(second, states.Pending)
	env.Advance(2 * time.Second)
	env.AssertPath(second, states.Pending, Unpaid)
	env.Advance(7 * 24 * time.Hour)
	if info := env.Get(hopeless); info.Reason != jobs.OutOfRetries || info.Retries != 14 {
		t.Errorf("the hopeless job is %+v", info)
	}
	page, err := env.Orchestrator.List(t.Context(), orchestrator.Filter{Schedule: "morning", Status: states.Canceled})
	if len(page.Jobs) != 5 || !page.Jobs[4].CreatedAt.Equal(friday.Add(64*time.Hour)) {
		t.Errorf("the schedule made %+v, %v", page.Jobs, err)
	}
}

type spy struct {
	testing.TB
	failed bool
}

func (s *spy) Errorf(string, ...any) { s.failed = true }

func TestAssertPathCanFail(t *testing.T) {
	watched := &spy{TB: t}
	env := orchestratortest.New(watched, OrderJob)
	if env.AssertPath(env.Run(OrderJob.New(Order{})).ID, states.Pending, Paid); !watched.failed {
		t.Error("a wrong path passed")
	}
}

// inTest lends an Example a testing.TB, of which only a benchmark can be had outside
// a test. Skipping keeps it to one round.
func inTest(test func(t testing.TB)) {
	testing.Benchmark(func(b *testing.B) {
		if test(b); b.Failed() {
			fmt.Println("the test failed")
		}
		b.SkipNow()
	})
}
