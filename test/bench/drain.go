package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync/atomic"
	"time"

	sdktrace "go.opentelemetry.io/otel/sdk/trace"

	"github.com/pawl/pawl/persistence/sqlite"
)

// drained is what one drain measured.
type drained struct {
	rate, withAdding float64 // jobs a second
	cpuCost
	inPlace, wal, allocation float64 // only of the plain drain
}

type drains []drained

func (d drains) rate() sample { return sampleOf(d, func(d drained) float64 { return d.rate }) }

func (d drains) withAdding() sample {
	return sampleOf(d, func(d drained) float64 { return d.withAdding })
}

func (d drains) busy() sample { return sampleOf(d, func(d drained) float64 { return d.busy }) }

// drain measures a drain of n jobs, unless an earlier scenario has, and prints its rate.
func (b *bench) drain(system, label string, n int, measure func(n int) drained) drains {
	label = fmt.Sprintf("%s, %d jobs", label, n)
	if b.drains[label] == nil {
		b.drains[label] = repeat(b, system, func() drained { return measure(n) })
	}
	d := b.drains[label]
	if d.rate().show(label, "jobs/s"); d.busy().median() > 0 {
		note("  a job takes %.0f µs of processor here and %.0f µs in PostgreSQL; the cores are %.0f%% busy",
			sampleOf(d, func(d drained) float64 { return d.process }).median(),
			sampleOf(d, func(d drained) float64 { return d.server }).median(), 100*d.busy().median())
	}
	return d
}

// timed is how long run takes.
func timed(run func()) time.Duration {
	start := time.Now()
	run()
	return time.Since(start)
}

// runDown starts a queue that has n jobs, and times it until the last has ended.
func (db *database) runDown(q queue, n int, adding time.Duration) drained {
	cpu, start := db.cpuTimes(), time.Now()
	q.start()
	took := q.awaitEnded(n).Sub(start)
	return drained{rate: rate(n, took), withAdding: rate(n, adding+took), cpuCost: db.cpuTimes().since(cpu, n)}
}

// fill adds a backlog, gives the planner its statistics, and returns how long adding took.
func (db *database) fill(add func()) time.Duration {
	adding := timed(add)
	db.exec("ANALYZE")
	runtime.GC()
	return adding
}

// pawlDrain drains n jobs, after prepare has put what else it likes in the store.
func (b *bench) pawlDrain(label string, setup pawlSetup, prepare ...func(*pawl)) drains {
	return b.drain("pawl", label, b.jobs(backlogJobs), func(n int) drained {
		p := b.newPawl(setup)
		defer p.close()
		for _, prepare := range prepare {
			prepare(p)
		}
		return p.db.runDown(p, n, p.db.fill(func() { p.addMany(n) }))
	})
}

// plainDrain is the figure that most others are compared with.
func (b *bench) plainDrain() drains {
	return b.drain("pawl", "Pawl", b.jobs(backlogJobs), func(n int) drained {
		p := b.newPawl(manyWorkers)
		defer p.close()
		adding := p.db.fill(func() { p.addMany(n) })
		wal, allocations := p.db.walPosition(), allocated()
		d := p.db.runDown(p, n, adding)
		d.allocation = float64(allocated()-allocations) / float64(n)
		d.wal = float64(p.db.walPosition()-wal) / float64(n)
		p.disconnect()
		d.inPlace = p.db.inPlaceShare("pawl_jobs")
		return d
	})
}

func allocated() uint64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.Mallocs
}

func (b *bench) riverDrain(label string, steps, n int) drains {
	return b.drain("river", label, n, func(n int) drained {
		r := b.newRiver(steps)
		defer r.close()
		return r.db.runDown(r, n, r.db.fill(func() { r.addMany(n) }))
	})
}

// peerJobs is the size of a peer's four-transition drain.
func (b *bench) peerJobs() int {
	if b.peerSize != 1 {
		note("The peers run %g times as many jobs as Pawl (-peer-size).", b.peerSize)
	}
	return scaled(b.jobs(backlogJobs), b.peerSize)
}

func drainScenario(b *bench) {
	pawl := b.plainDrain()
	withAdding := pawl.withAdding().show("Pawl, with AddMany counted", "jobs/s")
	sampleOf(pawl, func(d drained) float64 { return 100 * d.inPlace }).show("Pawl, updates in place (claims included)", "%")
	sampleOf(pawl, func(d drained) float64 { return d.wal }).show("Pawl, WAL (adding not included)", "bytes/job")
	sampleOf(pawl, func(d drained) float64 { return d.allocation }).show("Pawl, allocations (adding not included)", "a job")

	n := b.peerJobs()
	b.atLeast("Pawl / River", pawl.rate().median()/b.riverDrain("River", transitions, n).rate().median(), 12)
	dbos := b.drain("dbos", "DBOS, with starts counted", n, func(n int) drained {
		d := b.newDBOS()
		defer d.close()
		perSecond := inParallel(b.ctx, dbosCallers, n, func(context.Context) error { return d.runOne() })
		d.requireEnded(n)
		return drained{rate: perSecond}
	})
	b.atLeast("Pawl / DBOS, with adding counted", withAdding/dbos.rate().median(), 20)
}

func defaultsScenario(b *bench) {
	pawl := b.pawlDrain("Pawl, default Config", pawlSetup{})
	river := b.riverDrain("River", transitions, b.peerJobs())
	b.atLeast("Pawl / River", pawl.rate().median()/river.rate().median(), 6)
}

func oneStepScenario(b *bench) {
	pawl := b.pawlDrain("Pawl, one step", pawlSetup{config: manyWorkers.config, steps: 1})
	river := b.riverDrain("River, one step", 1, b.jobs(backlogJobs))
	b.atLeast("Pawl / River", pawl.rate().median()/river.rate().median(), 1)
}

func sqliteScenario(b *bench) {
	pawl := b.drain("pawl", "Pawl on SQLite", b.jobs(30_000), func(n int) drained {
		dir := must(os.MkdirTemp("", "pawl-bench-"))
		defer os.RemoveAll(dir)
		store := must(sqlite.Open(b.ctx, filepath.Join(dir, "jobs.db")))
		p := pawlOn(&database{ctx: b.ctx, sql: store.DB(), drop: func() {}}, store, manyWorkers)
		defer p.close()
		const full = 2
		require(p.db.count("PRAGMA synchronous") == full, "SQLite's synchronous setting is not FULL")
		return p.db.runDown(p, n, timed(func() { p.addMany(n) }))
	})
	b.atLeast("jobs/s", pawl.rate().median(), 3000)
}

// spanCounter is an exporter that counts spans and discards them.
type spanCounter struct{ spans atomic.Int64 }

func (c *spanCounter) ExportSpans(_ context.Context, spans []sdktrace.ReadOnlySpan) error {
	c.spans.Add(int64(len(spans)))
	return nil
}

func (*spanCounter) Shutdown(context.Context) error { return nil }

func tracingScenario(b *bench) {
	note("Spans pass through the SDK's batch processor, none dropped, and are then discarded: encoding and sending are not counted.")
	var counter spanCounter
	provider := sdktrace.NewTracerProvider(sdktrace.WithSampler(sdktrace.AlwaysSample()), sdktrace.WithBatcher(&counter, sdktrace.WithBlocking()))
	setup := manyWorkers
	setup.config.TracerProvider = provider
	plain, traced := b.plainDrain(), b.pawlDrain("Pawl, traced", setup)
	check(provider.Shutdown(b.ctx))
	if len(traced) == 0 {
		return
	}
	perJob := float64(counter.spans.Load()) / float64(b.runs*b.jobs(backlogJobs))
	require(perJob >= transitions, "only %.2f spans a job were exported", perJob)
	sample{perJob}.show("spans", "a job")
	sample{traced.rate().median() / plain.rate().median()}.show("traced / plain", "")
	sample{traced.withAdding().median() / plain.withAdding().median()}.show("traced / plain, with adding counted", "")
}
