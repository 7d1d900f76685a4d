package main

import (
	"fmt"
	"strconv"

	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/orchestrator"
)

func keysScenario(b *bench) {
	const perKey = 100
	keys := b.jobs(backlogJobs / perKey)
	ordered := drain{"pawl", fmt.Sprintf("Pawl, %d keys", keys), keys * perKey, func(n int) drained {
		p := b.newPawl(manyWorkers)
		defer p.close()
		return p.db.runDown(p, n, p.db.fill(func() {
			p.addEach(n, func(i int) jobs.Request { return p.measured.New(data, jobs.OrderKey(strconv.Itoa(i%keys))) })
		}))
	}}
	b.atLeast("ordered / unordered", b.overPlain(ordered), 1.0/3)
}

func hotKeyScenario(b *bench) {
	waiting := b.jobs(100_000)
	note("The key's %d jobs are added first, run one by one meanwhile, and are not counted.", waiting)
	beside := b.pawlDrain("Pawl, beside the key", manyWorkers, func(p *pawl) {
		p.addEach(waiting, func(int) jobs.Request { return p.beside.New(data, jobs.OrderKey("hot")) })
	})
	b.atLeast("beside the key / alone", b.overPlain(beside), 0.9)
}

func idleQueuesScenario(b *bench) {
	queues := b.jobs(1000)
	makeQueues := func(p *pawl) {
		for i := range queues {
			p.setQueue(orchestrator.Queue{Name: "idle-" + strconv.Itoa(i)})
		}
	}
	label := fmt.Sprintf("%d idle queues", queues)
	beside := b.pawlDrain("Pawl, "+label, manyWorkers, makeQueues)
	b.atLeast("rate, many queues / one", b.overPlain(beside), 0.9)
	one, many := b.idleNode("one queue", func(*pawl) {}), b.idleNode(label, makeQueues)
	b.atMost("latency, many queues / one", many.LatencyMS/one.LatencyMS, unchanged)
	b.atMost("idle queries, many queues / one", many.QueriesPerSecond/one.QueriesPerSecond, unchanged)
}

func featuresScenario(b *bench) {
	note("Beside the plain jobs, and not counted: a paused queue, and two that start 20 jobs a second, one of them")
	note("with MaxRunning, MaxLength and order keys.")
	beside := b.pawlDrain("Pawl, features in use elsewhere", manyWorkers, func(p *pawl) {
		n := b.jobs(2000)
		p.setQueue(orchestrator.Queue{Name: "paused", Paused: true})
		p.setQueue(orchestrator.Queue{Name: "paced", Rate: 20})
		p.setQueue(orchestrator.Queue{Name: "limited", Rate: 20, MaxRunning: 3, MaxLength: 2 * n})
		p.addEach(n, func(int) jobs.Request { return p.beside.New(data, jobs.Queue("paused")) })
		p.addEach(n, func(i int) jobs.Request { return p.beside.New(data, jobs.Queue("paced"), jobs.Priority(i%3)) })
		p.addEach(n, func(i int) jobs.Request {
			return p.beside.New(data, jobs.Queue("limited"), jobs.OrderKey(strconv.Itoa(i%100)))
		})
	})
	b.atLeast("with / without", b.overPlain(beside), 0.95)
}
