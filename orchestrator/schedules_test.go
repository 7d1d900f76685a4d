package orchestrator_test

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/orchestrator"
	"github.com/pawl/pawl/states"
)

type schedule = orchestrator.Schedule

func TestOneJobForEachTickWhileNodesComeAndGo(t *testing.T) {
	everywhere(t, func(w *world) {
		const every = 100 * time.Millisecond
		kind := jobs.Define("kind", jobs.Handlers[time.Time]{states.Pending: {Next: states.Finished, Run: func(_ context.Context, job *jobs.Job[time.Time]) error {
			if job.Data = job.DueAt; time.Now().Before(job.DueAt) {
				return jobs.Permanent(errBoom)
			}
			return nil
		}}})
		config := orchestrator.Config{Types: []jobs.Definition{kind}, Schedules: []schedule{{
			Name: "tick", Every: every, Job: kind.New(time.Time{}), Missed: orchestrator.MissedAll, Overlap: orchestrator.OverlapQueue,
		}}}
		client := w.client(types())
		made := func() []jobs.Info {
			return must(client.List(w.ctx, orchestrator.Filter{Schedule: "tick", Limit: 1000})).Jobs
		}
		for round := 1; round <= 3; round++ {
			a, b := w.start(config), w.start(config)
			w.eventually("there have been more ticks", func() bool { return len(made()) >= 4*round })
			a.stop()
			b.stop()
		}
		w.ok(client.PauseSchedule(w.ctx, "tick"))
		w.start(config)
		var ticks []time.Time
		for _, info := range made() {
			ticks = append(ticks, must(kind.Data(client.ends(states.Finished, info.ID))))
		}
		slices.SortFunc(ticks, time.Time.Compare)
		for i := range ticks[1:] {
			equal(w, "time between ticks", ticks[i+1].Sub(ticks[i]), every)
		}
		equal(w, "paused after a restart", must(client.Schedules(w.ctx))[0].Paused, true)
	})
}

func TestPoliciesForMissedTicksAndOverlap(t *testing.T) {
	everywhere(t, func(w *world) {
		n := w.client(types(approval))
		missed := map[string]schedule{
			"latest": {}, "skip": {Missed: orchestrator.MissedSkip}, "all": {Missed: orchestrator.MissedAll, Overlap: orchestrator.OverlapAllow},
			"overlapping": {},
		}
		for name, s := range missed {
			s.Name, s.Every, s.Job = name, time.Hour, approval.New(note{})
			w.ok(n.SetSchedule(w.ctx, s))
		}
		must(n.RunSchedule(w.ctx, "overlapping"))
		must(n.store.DB().Exec("UPDATE pawl_schedules SET next_at = next_at - 12600000000")) // 3.5 hours without a node
		n.run()
		w.eventually("every schedule has caught up", func() bool {
			return !slices.ContainsFunc(must(n.Schedules(w.ctx)), func(s orchestrator.ScheduleInfo) bool { return s.Next[0].Before(time.Now()) })
		})
		for name, want := range map[string]int{"latest": 1, "skip": 0, "all": 3, "overlapping": 1} {
			equal(w, "jobs of "+name, len(must(n.List(w.ctx, orchestrator.Filter{Schedule: name})).Jobs), want)
		}
	})
}

func TestAScheduleIsSetPausedResumedRunAndDeleted(t *testing.T) {
	everywhere(t, func(w *world) {
		kind := single("kind", nothing)
		n := w.start(types(kind))
		good := schedule{Name: "morning", Cron: "0 6 1 1 *", Zone: "Asia/Tokyo", Job: kind.New(note{"x"}, jobs.Queue("q"), jobs.Label("a", "b"))}
		w.ok(n.SetSchedule(w.ctx, good))
		next := func() []time.Time { return must(n.Schedules(w.ctx))[0].Next }
		equal(w, "fifth tick", next()[4].Format("01-02 15:04"), "12-31 21:00")
		w.ok(n.PauseSchedule(w.ctx, "morning"))
		same(w, "ticks while paused", next())
		info := n.ends(states.Finished, must(n.RunSchedule(w.ctx, "morning")).ID)
		equal(w, "job", info.Queue+info.Labels["a"]+info.Schedule+string(info.Data), `qbmorning{"Text":"x"}`)
		w.ok(n.ResumeSchedule(w.ctx, "morning"))
		good.Zone = "UTC"
		w.ok(n.SetSchedule(w.ctx, good))
		equal(w, "next tick", next()[0].Format("01-02 15:04"), "01-01 06:00")
		w.ok(n.DeleteSchedule(w.ctx, "morning"))
		w.is(n.PauseSchedule(w.ctx, "morning"), orchestrator.ErrNotFound)
		for field, spoil := range map[string]func(*schedule){
			"Zone":   func(s *schedule) { s.Zone = "Mars/Olympus" },
			"Cron":   func(s *schedule) { s.Cron = "61 * * * *" },
			"Every":  func(s *schedule) { s.Cron, s.Zone, s.Every = "", "", -time.Hour },
			"Name":   func(s *schedule) { s.Name = "" },
			"Missed": func(s *schedule) { s.Missed = orchestrator.MissedAll },
			"Job":    func(s *schedule) { s.Job = s.Job.With(jobs.Delay(time.Hour)) },
		} {
			bad := good
			spoil(&bad)
			err := n.SetSchedule(w.ctx, bad)
			if w.is(err, orchestrator.ErrInvalid); !strings.Contains(err.Error(), field) {
				w.Errorf("%q does not name %s", err, field)
			}
		}
		equal(w, "schedules", len(must(n.Schedules(w.ctx))), 0)
	})
}
