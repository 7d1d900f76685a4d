package redisbridge

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/pawl/pawl/orchestrator/bridge"
)

// A batch ends at whichever limit it reaches first.
const (
	batchMessages = 500
	batchBytes    = 4 << 20
)

// farewellTimeout bounds the writes that still go out after a stop.
const farewellTimeout = 5 * time.Second

var (
	errLeaseLost = errors.New("the lease ran out")
	errStuck     = errors.New("no job could be added")
)

// reader moves messages from a key to its list of taken messages, and drops
// them from there once they are accepted. Only how it takes and how it waits
// depend on the type of the key.
type reader struct {
	client redis.UniversalClient
	keys   []string // in the order of keyNames
	lease  time.Duration
	owner  string

	takeScript *redis.Script
	end        string
	await      func(ctx context.Context, idle time.Duration) error
}

var hashTag = regexp.MustCompile(`^[^{]*\{[^}]+\}`)

func newReader(client redis.UniversalClient, key, dead string, lease time.Duration) *reader {
	// A cluster runs a script only on keys of one slot.
	tagged := key
	if !hashTag.MatchString(key) {
		tagged = "{" + key + "}"
	}
	return &reader{
		client: client,
		keys:   []string{key, tagged + ":taken", tagged + ":lease", cmp.Or(dead, tagged+":dead")},
		lease:  cmp.Or(lease, defaultLease),
		owner:  rand.Text(),
	}
}

func (r *reader) validate() error {
	switch {
	case r.client == nil:
		return errors.New("the Redis client is missing")
	case r.keys[0] == "":
		return errors.New("the Redis key is missing")
	case slices.Contains(r.keys[:3], r.keys[3]):
		return fmt.Errorf("dead letters need a list of their own, not %q", r.keys[3])
	case r.lease < minLease:
		return fmt.Errorf("the lease is %v and must be at least %v", r.lease, minLease)
	}
	return nil
}

// consume reads whenever this node can get the lease.
func (r *reader) consume(ctx context.Context, accept bridge.Accept) error {
	for {
		held, err := r.hold(ctx)
		if err != nil {
			return err
		}
		pause := r.lease / 10
		if held {
			if err := r.lead(ctx, accept); !errors.Is(err, errStuck) {
				return err
			}
			pause *= 2 // long enough for another node to step in
		}
		if err := sleep(ctx, pause); err != nil {
			return err
		}
	}
}

func (r *reader) hold(ctx context.Context) (bool, error) {
	held, err := holdLease.Run(ctx, r.client, r.keys, r.owner, r.lease.Milliseconds()).Bool()
	if err != nil {
		return false, fmt.Errorf("hold the lease: %w", err)
	}
	return held, nil
}

// lead passes batches on for as long as the lease lasts, and then gives it up.
func (r *reader) lead(ctx context.Context, accept bridge.Accept) error {
	ctx, stop := context.WithCancelCause(ctx)
	var renewer sync.WaitGroup
	renewer.Go(func() { stop(r.renew(ctx)) })
	for ctx.Err() == nil {
		if err := r.pass(ctx, accept); err != nil {
			stop(err)
		}
	}
	renewer.Wait()

	farewell, cancel := context.WithTimeout(context.WithoutCancel(ctx), farewellTimeout)
	defer cancel()
	_ = releaseLease.Run(farewell, r.client, r.keys, r.owner).Err() // or else it runs out
	return context.Cause(ctx)
}

func (r *reader) renew(ctx context.Context) error {
	for {
		if err := sleep(ctx, r.lease/4); err != nil {
			return err
		}
		if held, err := r.hold(ctx); !held {
			return cmp.Or(err, errLeaseLost)
		}
	}
}

// pass deals with one batch, or waits a while for one.
func (r *reader) pass(ctx context.Context, accept bridge.Accept) error {
	batch := rand.Text()
	messages, idle, err := r.take(ctx, batch)
	if err != nil {
		return err
	}
	if len(messages) == 0 {
		return r.await(ctx, idle)
	}
	// A node that cannot reach the database must not keep out one that can.
	turn, cancel := context.WithTimeoutCause(ctx, 3*r.lease, errStuck)
	defer cancel()
	verdicts := accept(turn, messages)
	if len(verdicts) == 0 {
		return context.Cause(turn)
	}
	return r.settle(ctx, batch, verdicts)
}

func (r *reader) take(ctx context.Context, batch string) (messages []bridge.Message, idle time.Duration, err error) {
	reply, err := r.takeScript.Run(ctx, r.client, r.keys,
		r.owner, batch, batchMessages, batchBytes, pollEvery.Milliseconds(), r.end).StringSlice()
	if errors.Is(err, redis.Nil) {
		return nil, 0, errLeaseLost
	}
	if err != nil {
		return nil, 0, fmt.Errorf("take messages: %w", err)
	}
	last := len(reply) - 1
	for _, body := range reply[:last] {
		messages = append(messages, bridge.Message{Body: []byte(body)})
	}
	millis, err := strconv.Atoi(reply[last])
	return messages, time.Duration(millis) * time.Millisecond, err
}

// settle goes ahead even after a stop: the jobs exist, and messages left
// behind would be delivered again.
func (r *reader) settle(ctx context.Context, batch string, verdicts []error) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), farewellTimeout)
	defer cancel()
	args := []any{batch, len(verdicts)}
	for i, refusal := range verdicts {
		if refusal != nil {
			args = append(args, i)
		}
	}
	if err := settle.Run(ctx, r.client, r.keys, args...).Err(); err != nil {
		return fmt.Errorf("settle messages: %w", err)
	}
	return nil
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(d):
		return nil
	}
}
