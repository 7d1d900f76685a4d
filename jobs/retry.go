package jobs

import (
	"cmp"
	"fmt"
	"time"

	"github.com/cenkalti/backoff/v4"

	"github.com/pawl/pawl/internal/engine"
)

// Retry says how often a state is attempted and how long a job waits between
// attempts. Waits double from Initial up to Max, with jitter that stays between
// the two. A zero field takes its default. The defaults keep trying for about
// half an hour.
type Retry struct {
	// Attempts includes the first. The default is 15.
	Attempts int
	// Initial is the shortest wait. The default is a second.
	Initial time.Duration
	// Max is the longest wait. The default is five minutes.
	Max time.Duration
}

func (r Retry) check() error {
	switch {
	case r.Attempts < 0:
		return fmt.Errorf("%w: Retry.Attempts is %d, and cannot be negative", engine.ErrInvalid, r.Attempts)
	case r.Max > 0 && r.Initial > r.Max:
		return fmt.Errorf("%w: Retry.Initial (%s) is above Retry.Max (%s)", engine.ErrInvalid, r.Initial, r.Max)
	}
	return cmp.Or(engine.CheckDuration("Retry.Initial", r.Initial), engine.CheckDuration("Retry.Max", r.Max))
}

// or fills the zero fields of r from the type's policy and then the defaults. A
// bound that is inherited gives way to one that is set.
func (r Retry) or(typeWide Retry) Retry {
	for _, d := range []Retry{typeWide, {Attempts: 15, Initial: time.Second, Max: 5 * time.Minute}} {
		r.Attempts = cmp.Or(r.Attempts, d.Attempts)
		if r.Initial == 0 {
			r.Initial = min(d.Initial, cmp.Or(r.Max, d.Initial))
		}
		if r.Max == 0 && d.Max != 0 {
			r.Max = max(d.Max, r.Initial)
		}
	}
	return r
}

// backoff gives the wait after the nth failure, and whether an attempt is left.
func (r Retry) backoff(n int) (time.Duration, bool) {
	// The library spreads a wait around its interval and applies the cap first, so
	// both bounds are moved inward by the jitter.
	const jitter = 0.2
	steps := backoff.NewExponentialBackOff(
		backoff.WithInitialInterval(time.Duration(float64(r.Initial)/(1-jitter))),
		backoff.WithMaxInterval(time.Duration(float64(r.Max)/(1+jitter))),
		backoff.WithRandomizationFactor(jitter),
		backoff.WithMultiplier(2),
		backoff.WithMaxElapsedTime(0),
	)
	var wait time.Duration
	for range min(n, 64) { // by then any interval has reached the cap
		wait = steps.NextBackOff()
	}
	return min(max(wait, r.Initial), r.Max), n < r.Attempts
}

// Permanent marks an error that no retry will cure: the job gives up at once.
// It is backoff.Permanent, and returns nil for nil.
func Permanent(err error) error { return backoff.Permanent(err) }

// RetryAfter marks an error after which the next attempt must wait at least d,
// as when a server says so. The attempt is charged. Of several that are joined, the
// longest wait counts. It returns nil for nil.
func RetryAfter(err error, d time.Duration) error {
	if err == nil {
		return nil
	}
	return engine.RetryAfter{Err: err, Wait: min(d, engine.MaxDuration)}
}

// Snooze is returned by a handler to run the state again after d. No attempt is
// charged and no worker is held meanwhile.
func Snooze(d time.Duration) error {
	if err := engine.CheckDuration("Snooze", d); err != nil {
		return Permanent(err)
	}
	return engine.Snooze{For: d}
}
