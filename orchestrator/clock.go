package orchestrator

import (
	"sync/atomic"
	"time"

	"github.com/pawl/pawl/internal/engine"
)

// clock follows the store's clock on the process's monotonic one, so that the
// node's own time of day and zone count for nothing. The store read its clock at
// some point between a query and its answer, which gives two bounds.
type clock struct {
	best atomic.Pointer[reading]
	// fixed replaces all of this in tests.
	fixed func() time.Time
}

type reading struct {
	time            engine.Time
	asked, answered time.Time
}

// latest is a time that the store's clock has not passed. Due times count from it,
// so that nothing is early.
func (c *clock) latest() engine.Time {
	if c.fixed != nil {
		return engine.TimeOf(c.fixed())
	}
	r := c.best.Load()
	return r.time.Add(time.Since(r.asked))
}

// earliest is a time that the store's clock has surely reached.
func (c *clock) earliest() engine.Time {
	if c.fixed != nil {
		return c.latest()
	}
	r := c.best.Load()
	return r.time.Add(time.Since(r.answered)) - 1
}

// local is the process's own time, for measuring.
func (c *clock) local() time.Time {
	if c.fixed != nil {
		return c.fixed()
	}
	return time.Now()
}

// read takes a reading if it is tighter than the best one, or shows that one of
// the clocks has been set, or the best one is old enough to have drifted.
func (c *clock) read(now engine.Time, asked time.Time) {
	r, best := &reading{time: now, asked: asked, answered: time.Now()}, c.best.Load()
	if best == nil || r.answered.Sub(r.asked) < best.answered.Sub(best.asked) || time.Since(best.asked) > 10*time.Second ||
		now > c.latest() || now.Add(time.Since(asked)) < c.earliest() {
		c.best.Store(r)
	}
}
