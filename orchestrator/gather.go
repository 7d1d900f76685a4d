package orchestrator

import "runtime"

// gatherer is group commit. Items wait in a channel, and a writer takes all that
// have gathered while the last write was under way. It never waits to fill a batch,
// so latency is low when it is idle and batches grow with the load. Writers run
// only while there is work.
type gatherer[T any] struct {
	items   chan T
	writers chan struct{}
	write   func([]T)
}

const (
	maxBatch = 1000
	// Two writers let one batch be prepared while another waits for the disk.
	maxWriters = 2
)

func newGatherer[T any](write func([]T)) *gatherer[T] {
	return &gatherer[T]{items: make(chan T, 2*maxBatch), writers: make(chan struct{}, maxWriters), write: write}
}

func (g *gatherer[T]) submit(item T) {
	g.items <- item
	g.hire()
}

func (g *gatherer[T]) hire() {
	select {
	case g.writers <- struct{}{}:
		go g.drain()
	default:
	}
}

func (g *gatherer[T]) drain() {
	for batch := g.take(); len(batch) > 0; batch = g.take() {
		g.write(batch)
	}
	<-g.writers
	if len(g.items) > 0 { // it came as this writer was leaving
		g.hire()
	}
}

func (g *gatherer[T]) take() []T {
	runtime.Gosched() // those that the last write released are about to submit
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
