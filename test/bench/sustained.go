package main

import (
	"database/sql"
	"fmt"
	"time"
)

// A feed adds jobs as fast as a node runs them, so that its rate is the most that
// the two can keep up together.
type feed struct {
	*pawl
	added int
}

// feedBacklog is how many jobs a feed keeps ahead of the node.
const feedBacklog = 5 * workers

// windows feeds the node for some windows of time, prints each, and returns their
// rates and the size of the tables after each.
func (f *feed) windows(label string, count int, length time.Duration) (rates, megabytes sample) {
	for i := range count {
		start, done := time.Now(), f.done()
		for time.Since(start) < length {
			if f.added-f.done() >= feedBacklog {
				sleep(f.ctx, 2*time.Millisecond)
				continue
			}
			f.addMany(batchJobs)
			f.added += batchJobs
		}
		rates = append(rates, rate(f.done()-done, time.Since(start)))
		live, ended := f.megabytes("pawl_jobs"), f.megabytes("pawl_ended")
		megabytes = append(megabytes, live+ended)
		note("%-54s %9s jobs/s; tables with indexes: live %.0f MB, ended %.0f MB",
			fmt.Sprintf("%s, until %v", label, time.Duration(i+1)*length), number(rates[i]), live, ended)
	}
	return rates, megabytes
}

func (f *feed) megabytes(table string) float64 {
	return float64(f.db.count("SELECT pg_total_relation_size('"+table+"')")) / 1e6
}

// finish checks that every job ran and ended well. Retention may have deleted some.
func (f *feed) finish() {
	await(f.ctx, "jobs run", f.added, f.done)
	await(f.ctx, "jobs ended", f.added, func() int { return f.added - f.stored() })
	f.requireCalls(f.added)
	others := f.db.count(`SELECT count(*) FROM pawl_ended WHERE status <> 'FINISHED'`)
	require(others == 0, "%d jobs ended without finishing", others)
}

func steadyScenario(b *bench) {
	if !b.uses("pawl") {
		return
	}
	setup := manyWorkers
	setup.config.Retention.Ended = b.duration(30 * time.Second)
	note("Ended jobs are kept for %v. Autovacuum comes once a minute, so a short run cannot level off.", setup.config.Retention.Ended)
	f := feed{pawl: b.newPawl(setup)}
	defer f.close()
	f.start()
	rates, megabytes := f.windows("steady", 10, b.duration(time.Minute))
	f.finish()
	// In the first window there is little to delete.
	b.atLeast("rate, last three windows / second to fourth", rates[7:].median()/rates[1:4].median(), 0.9)
	b.atMost("size, at the end / after seven windows", megabytes[9]/megabytes[6], 1.1)
}

func snapshotScenario(b *bench) {
	if !b.uses("pawl") {
		return
	}
	window := b.duration(30 * time.Second)
	f := feed{pawl: b.newPawl(manyWorkers)}
	defer f.close()
	f.start()
	f.windows("warming up", 1, window/6)
	free, _ := f.windows("free", 3, window/3)

	holder := must(f.db.sql.BeginTx(b.ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead}))
	defer holder.Rollback()
	must(holder.ExecContext(b.ctx, "SELECT 1")) // the first statement takes the snapshot
	held, _ := f.windows("held", 10, window)
	check(holder.Rollback())

	after, _ := f.windows("released", 4, window) // long enough for autovacuum to come round
	f.finish()
	b.atLeast("held / free, median window", held.median()/free.median(), 0.5)
	b.atLeast("held / free, last window", held[len(held)-1]/free.median(), 0.5)
	b.atLeast("released / free, last window", after[len(after)-1]/free.median(), 0.9)
}
