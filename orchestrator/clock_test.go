package orchestrator

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/pawl/pawl/internal/engine"
)

func TestTheClockBracketsTheStoresHoweverFarTheNodesIsOff(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var c clock
		for _, r := range []struct{ skew, there, back time.Duration }{
			{-3 * time.Hour, 40 * time.Millisecond, time.Millisecond},
			{-3 * time.Hour, time.Millisecond, time.Millisecond},
			{-3 * time.Hour, time.Second, time.Second}, // a slow answer teaches nothing
			{time.Hour, time.Millisecond, 2 * time.Millisecond},
			{-time.Minute, 2 * time.Millisecond, 2 * time.Millisecond},
		} {
			stores := func() engine.Time { return engine.TimeOf(time.Now().Add(r.skew)) }
			asked := time.Now()
			time.Sleep(r.there)
			reading := stores()
			time.Sleep(r.back)
			c.read(reading, asked)
			time.Sleep(time.Second)
			if c.earliest() > stores() || c.latest() < stores() || c.latest().Sub(c.earliest()) > 50*time.Millisecond {
				t.Errorf("%+v: the store is at %d, and the clock between %d and %d", r, stores(), c.earliest(), c.latest())
			}
		}
	})
}
