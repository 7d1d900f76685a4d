package main

import (
	"fmt"
	"time"

	"github.com/pawl/pawl/jobs"
)

func backlogScenario(b *bench) {
	if !b.uses("pawl") {
		return
	}
	n, large := b.jobs(backlogJobs), b.jobs(5_000_000)
	note("A run starts a node of %d workers in a new process, and stops it after %d jobs.", workers, n)
	smallBacklog := func() childReport {
		p := b.newPawl(manyWorkers)
		defer p.close()
		p.db.fill(func() { p.addMany(n) })
		report := p.db.runChild(childOrder{Jobs: n})
		require(p.finished() == n, "not all of the %d jobs that ran have finished", n)
		return report
	}
	p := b.newPawl(manyWorkers)
	defer p.close()
	p.start()
	p.runOne()
	p.stop()
	p.addMany(1)
	note("Filled by SQL in %v.", timed(func() { p.db.multiply(large, "pawl_jobs", "pawl_ended") }).Round(time.Second))
	runs := inTurn(b, measure[childReport]{"pawl", smallBacklog},
		measure[childReport]{"pawl", func() childReport { return p.db.runChild(childOrder{Jobs: n}) }})
	small, reports := sampleOf(runs[0], func(r childReport) float64 { return r.Rate }).show(fmt.Sprintf("backlog of %d", n), "jobs/s"), runs[1]
	finished, stored := p.finished()-large-1, p.stored()
	require(finished >= b.runs*n && finished+stored == large+1, "of %d jobs, %d have finished and %d are left", large+1, finished, stored)

	perSecond := sampleOf(reports, func(r childReport) float64 { return r.Rate }).show(fmt.Sprintf("backlog of %d, and as many ended", large), "jobs/s")
	first := sampleOf(reports, func(r childReport) float64 { return r.FirstJobMS }).show("from the process's start to a job's last handler", "ms")
	peak := sampleOf(reports, func(r childReport) float64 { return r.PeakMB }).show("peak resident memory", "MB")
	b.atLeast("large / small backlog", perSecond/small, 0.8)
	b.atMost("first job in ms", first, 1000)
	b.atMost("memory in MB", peak, 150)
}

// idleNode measures a node in a child process, on a store that prepare has filled,
// and returns the medians.
func (b *bench) idleNode(label string, prepare func(*pawl)) childReport {
	order := childOrder{Jobs: b.jobs(latencyJobs), Idle: 3 * time.Second}
	var reports []childReport
	if b.uses("pawl") {
		p := b.newPawl(pawlSetup{})
		defer p.close()
		prepare(p)
		stored := p.stored()
		reports = repeat(b, "pawl", func() childReport { return p.db.runChild(order) })
		require(p.stored() == stored, "the idle node did not leave the %d stored jobs alone", stored)
	}
	return childReport{
		PeakMB:           sampleOf(reports, func(r childReport) float64 { return r.PeakMB }).show(label+": peak resident memory", "MB"),
		LatencyMS:        sampleOf(reports, func(r childReport) float64 { return r.LatencyMS }).show(label+": Add to Wait, p50", "ms"),
		QueriesPerSecond: sampleOf(reports, func(r childReport) float64 { return r.QueriesPerSecond }).show(label+": idle", "queries/s"),
	}
}

// unchanged is how far a figure that should not change may rise, to allow for noise.
const unchanged = 1.2

func delayedScenario(b *bench) {
	n := b.jobs(1_000_000)
	none := b.idleNode("none delayed", func(*pawl) {})
	many := b.idleNode(fmt.Sprintf("%d delayed", n), func(p *pawl) {
		must(p.Add(b.ctx, p.measured.New(data, jobs.Delay(24*time.Hour))))
		p.db.multiply(n, "pawl_jobs")
	})
	b.atMost("memory, with / without", many.PeakMB/none.PeakMB, unchanged)
	b.atMost("latency, with / without", many.LatencyMS/none.LatencyMS, unchanged)
	b.atMost("queries/s when idle", many.QueriesPerSecond, 10)
}
