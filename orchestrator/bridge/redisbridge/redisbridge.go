// Package redisbridge reads a Redis [List] or [SortedSet] for package bridge.
//
// It needs Redis 6.2 or later, alone, behind Sentinel or as a cluster. Beside
// the key K that it reads, it keeps {K}:taken, the messages whose jobs are not
// yet committed, and {K}:lease, which lets one node read at a time so that
// order is kept. A key that has a hash tag gets no further braces.
package redisbridge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/pawl/pawl/orchestrator/bridge"
)

const (
	defaultLease = 10 * time.Second
	minLease     = time.Second

	// blockFor bounds a blocking read, which a context cannot interrupt.
	blockFor = time.Second
	// pollEvery is how soon a new member of a sorted set is seen. Redis cannot
	// block until a score is due.
	pollEvery = 250 * time.Millisecond
)

// End is one end of a list.
type End string

// The ends of a list.
const (
	Left  End = "left"  // as LPOP reads, for producers that RPUSH
	Right End = "right" // as RPOP reads, for producers that LPUSH
)

// List is a [bridge.Source] that reads a list, in order.
type List struct {
	// Client and Key are required. The bridge never closes the client.
	Client redis.UniversalClient
	Key    string
	// From is the end to read. The default is Left.
	From End
	// DeadLetters is the list that unreadable messages are appended to. On a
	// cluster it must share the key's slot. The default is {Key}:dead.
	DeadLetters string
	// Lease is how long a node that died keeps the others from reading.
	// The default is 10 seconds and the least is one.
	Lease time.Duration
}

// String returns the key.
func (l List) String() string { return l.Key }

// Validate implements [bridge.Source].
func (l List) Validate() error {
	if l.From != "" && l.From != Left && l.From != Right {
		return fmt.Errorf("a list is read from the %q or the %q, not the %q", Left, Right, l.From)
	}
	return l.reader().validate()
}

// Consume implements [bridge.Source].
func (l List) Consume(ctx context.Context, accept bridge.Accept) error {
	return l.reader().consume(ctx, accept)
}

func (l List) reader() *reader {
	end := string(cmp.Or(l.From, Left))
	r := newReader(l.Client, l.Key, l.DeadLetters, l.Lease)
	r.takeScript, r.end = takeFromList, end
	r.await = func(ctx context.Context, _ time.Duration) error {
		// Moving a message to where it is already blocks like a pop and takes nothing.
		err := l.Client.BLMove(ctx, l.Key, l.Key, end, end, blockFor).Err()
		if errors.Is(err, redis.Nil) {
			return nil
		}
		return err
	}
	return r
}

// SortedSet is a [bridge.Source] that reads each member of a sorted set once
// it is due, by Redis's clock. A score is a Unix time: in seconds below 1e11,
// in milliseconds from there on. A member that ZREM removed makes no job.
type SortedSet struct {
	// The fields are as in [List].
	Client      redis.UniversalClient
	Key         string
	DeadLetters string
	Lease       time.Duration
}

// String returns the key.
func (s SortedSet) String() string { return s.Key }

// Validate implements [bridge.Source].
func (s SortedSet) Validate() error { return s.reader().validate() }

// Consume implements [bridge.Source].
func (s SortedSet) Consume(ctx context.Context, accept bridge.Accept) error {
	return s.reader().consume(ctx, accept)
}

func (s SortedSet) reader() *reader {
	r := newReader(s.Client, s.Key, s.DeadLetters, s.Lease)
	r.takeScript, r.await = takeFromSortedSet, sleep
	return r
}
