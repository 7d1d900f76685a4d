package export

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"
)

// A Channel tells someone how an export ended. It must be safe for concurrent use.
type Channel interface {
	// Send delivers a notice. It is called again after an error, unless that is
	// marked with jobs.Permanent, and no sooner than jobs.RetryAfter asks. Errors
	// are stored with the job, so they must hold no secret.
	Send(ctx context.Context, notice Notice) error
}

// A Notice says that an export has finished or has failed for good.
type Notice struct {
	// ID is the same on every attempt at one delivery, so that a receiver can
	// drop repeats. It holds only letters, digits and underscores.
	ID string
	// Time is when the job began to announce this, on every attempt.
	Time time.Time
	// The rest of these describe the job. A channel must not change the maps.
	JobID  string
	Report string
	Params Params // as the order gave them, without defaults
	Labels map[string]string

	// Error says why the export failed. If it is empty, File and Link are set.
	Error string
	File  File
	Link  string
}

// A Group is a channel with several named recipients. A job keeps track of each
// one, so only those that failed are tried again. The names are stored with it.
type Group map[string]Channel

// Send delivers the notice to every member. Jobs send to the members instead.
func (g Group) Send(ctx context.Context, notice Notice) error {
	var errs []error
	for _, d := range deliveries("", g) {
		errs = append(errs, d.channel.Send(ctx, notice))
	}
	return errors.Join(errs...)
}

// Check checks the members that can be checked, up to the first that fails.
func (g Group) Check(ctx context.Context) error {
	for _, d := range deliveries("", g) {
		if checker, ok := d.channel.(Checker); ok {
			if err := checker.Check(ctx); err != nil {
				return err
			}
		}
	}
	return nil
}

// A delivery is the unit that succeeds or is tried again.
type delivery struct {
	name    string
	channel Channel
}

// deliveries unfolds groups into their members, in a fixed order.
func deliveries(name string, channel Channel) []delivery {
	group, ok := channel.(Group)
	if !ok {
		return []delivery{{name, channel}}
	}
	var all []delivery
	for _, member := range slices.Sorted(maps.Keys(group)) {
		all = append(all, deliveries(name+"/"+member, group[member])...)
	}
	return all
}
