package jobs

import (
	"testing"
	"time"
)

func TestTheDefaultPolicyOutlastsAServiceThatIsDownForTenMinutes(t *testing.T) {
	policy, total, distinct := Retry{}.or(Retry{}), time.Duration(0), map[time.Duration]bool{}
	for n := 1; ; n++ {
		wait, left := policy.backoff(n)
		if !left {
			break
		}
		total, distinct[wait] = total+wait, true
	}
	if total < 20*time.Minute || total > 40*time.Minute || len(distinct) < 12 {
		t.Errorf("it keeps trying for %s, with %d different waits", total, len(distinct))
	}
}

func TestWaitsStayBetweenInitialAndMax(t *testing.T) {
	const century = 100 * 365 * 24 * time.Hour
	for _, c := range []struct{ state, typeWide, want Retry }{
		{Retry{Attempts: 2}, Retry{Attempts: 9, Initial: time.Minute}, Retry{2, time.Minute, 5 * time.Minute}},
		{Retry{Initial: time.Hour}, Retry{}, Retry{15, time.Hour, time.Hour}},
		{Retry{Max: time.Millisecond}, Retry{Initial: time.Minute}, Retry{15, time.Millisecond, time.Millisecond}},
		{Retry{Initial: century / 2, Max: century}, Retry{}, Retry{15, century / 2, century}},
	} {
		policy := c.state.or(c.typeWide)
		if policy != c.want {
			t.Errorf("%+v over %+v is %+v, want %+v", c.state, c.typeWide, policy, c.want)
		}
		for _, n := range []int{1, 2, 3, 20, 1 << 30} {
			wait, left := policy.backoff(n)
			if wait < policy.Initial || wait > policy.Max || n >= 20 && wait < policy.Max/2 || left != (n < policy.Attempts) {
				t.Errorf("%+v after failure %d gives %s, %t", policy, n, wait, left)
			}
		}
	}
}
