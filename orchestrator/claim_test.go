package orchestrator

import (
	"testing"
	"time"

	"github.com/pawl/pawl/internal/engine"
	"github.com/pawl/pawl/internal/store"
)

func TestClaimsSkipTheFrontOfAQueueOnlyWhileItIsSlowEveryTime(t *testing.T) {
	now := time.Now()
	r, d := &runner{Orchestrator: &Orchestrator{clock: clock{fixed: func() time.Time { return now }}}}, &demand{}
	for _, c := range []struct{ took, skips time.Duration }{
		{time.Millisecond, 0}, {3 * time.Second, 0}, {time.Millisecond, 0}, {time.Second, 0}, {2 * time.Second, 10 * time.Second},
	} {
		r.settle(source{}, d, store.Claim{Limit: 1}, store.Claimed{Jobs: []*engine.Job{{}}}, now.Add(-c.took))
		if skips := max(0, d.skipUntil.Sub(now)); skips != c.skips {
			t.Errorf("after a claim of %s it skips for %s, want %s", c.took, skips, c.skips)
		}
	}
}
