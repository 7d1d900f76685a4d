package orchestrator

import (
	"runtime"
	"sync/atomic"
)

// gatherer is group commit. Items wait in a channel, and a writer takes all that
// have gathered while the last write was under way. It never waits to fill a batch,
// so latency is low when it is idle and batches grow with the load. Writers run
// only while there is work.
type gatherer[T any] struct {
	items chan T
	write func([]T)
	// Each writer's flag is set while it runs.
	first, second atomic.Bool
}

const (
	maxBatch = 1000
	// A second writer prepares one batch while another waits for the disk. It takes
	// none smaller than this, as those would cost the database more than they gain.
	secondBatch = 32
)

func newGatherer[T any](write func([]T)) *gatherer[T] {
	return &gatherer[T]{items: make(chan T, 2*maxBatch), write: write}
}

func (g *gatherer[T]) submit(item T) {
	g.items <- item
	if !g.hire(&g.first, 1) {
		g.hire(&g.second, secondBatch)
	}
}

// hire starts a writer, unless it is running or has too little to do.
func (g *gatherer[T]) hire(running *atomic.Bool, least int) bool {
	hired := len(g.items) >= least && running.CompareAndSwap(false, true)
	if hired {
		go g.drain(running, least)
	}
	return hired
}

func (g *gatherer[T]) drain(running *atomic.Bool, least int) {
	for batch := g.take(least); len(batch) > 0; batch = g.take(least) {
		g.write(batch)
	}
	running.Store(false)
	g.hire(running, least) // for what came as this writer was leaving
}

func (g *gatherer[T]) take(least int) []T {
	runtime.Gosched() // those that the last write released are about to submit
	if len(g.items) < least {
		return nil
	}
	batch := make([]T, 0, min(len(g.items), maxBatch))
	for len(batch) < maxBatch {
		select {
		case item := <-g.items:
			batch = append(batch, item)
		default:
			return batch
		}
	}
	return batch
}
