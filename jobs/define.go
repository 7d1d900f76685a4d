// Package jobs is what the author of a job type touches. A type is a table of
// states with a handler for each, made by [Define]; a job is one persisted walk
// through that table, carrying data of the type's own from state to state.
//
// Package orchestrator adds jobs and runs them.
package jobs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/pawl/pawl/internal/engine"
	"github.com/pawl/pawl/internal/opaque"
	"github.com/pawl/pawl/states"
)

// Handlers is the table of a job type. It needs an entry for states.Pending, where
// every job starts, and for each other state that it mentions but the three ends.
type Handlers[T any] map[states.State]Handler[T]

// Signals maps the name of a signal to the state it leads to.
type Signals map[string]states.State

// Handler says what a job does in one state. A state runs (Run), waits (On, Join,
// After) or passes through (Next alone).
type Handler[T any] struct {
	// Run does the state's work. It runs at least once, so it should be safe to
	// repeat, and it should return soon after ctx ends. When it returns nil the
	// job's data is stored and the job moves on. Any other result discards what it
	// did to the data since its last checkpoint; see [Permanent] and [Snooze].
	Run func(ctx context.Context, job *Job[T]) error
	// Next is where the job goes when Run succeeds, After passes or Join ends.
	Next states.State
	// Branches are the other states that [Job.Goto] may pick.
	Branches []states.State
	// Retry is the policy for this state. Its zero fields are taken from the type's.
	Retry Retry
	// Timeout ends Run's context and fails the attempt. Zero is none.
	Timeout time.Duration

	// On waits for the first of these signals.
	On Signals
	// After waits this long, unless a signal or the join comes first. See [Job.WaitFor].
	After time.Duration
	// Join waits until the children spawned since the last join have ended.
	Join bool

	// OnFailure is where the job goes when it would otherwise become a dead letter.
	OnFailure states.State
	// OnCancel is where a cancel leads in place of states.Canceled.
	OnCancel states.State
}

// Definition is a job type with any data, as orchestrator.Config lists them.
// Only *[Type] implements it.
type Definition interface {
	Name() string
	sealed
}

type sealed = opaque.Holder[*engine.Type]

type definition = opaque.Box[*engine.Type]

// Type is a job type whose jobs carry a T, which must survive encoding/json.
type Type[T any] struct{ definition }

// Define makes a job type. Mistakes in the table are reported by
// orchestrator.New and by [Type.Graph].
func Define[T any](name string, handlers Handlers[T], options ...TypeOption) *Type[T] {
	settings := typeSettings{spec: engine.Spec{Name: name}}
	for _, option := range options {
		if option.apply != nil {
			option.apply(&settings)
		}
	}
	t := &engine.Type{Name: name, Steps: map[states.State]engine.Step{}}
	faults := []error{engine.CheckText("the name", name, engine.MaxName), settings.check()}
	table := states.Table{}
	for _, state := range slices.Sorted(maps.Keys(handlers)) {
		h := handlers[state]
		table[state] = states.Rule{
			Runs: h.Run != nil, Next: h.Next, Branches: slices.Clone(h.Branches),
			On: maps.Clone(h.On), After: h.After, Join: h.Join, OnFailure: h.OnFailure, OnCancel: h.OnCancel,
		}
		if err := h.check(); err != nil {
			faults = append(faults, fmt.Errorf("state %q: %w", state, err))
		}
		if h.Run != nil {
			t.Steps[state] = engine.Step{Run: h.attempt, Timeout: h.Timeout, Backoff: h.Retry.or(settings.retry).backoff}
		}
	}
	settings.spreadCleanup(table, states.Pending, map[states.State]bool{})
	settings.spec.Table = table
	machine, err := engine.NewMachine(settings.spec)
	if err := errors.Join(append(faults, err)...); err != nil {
		t.Err = fmt.Errorf("job type %q: %w", name, err)
	}
	t.Machine = machine
	return &Type[T]{opaque.Wrap(t)}
}

func (h Handler[T]) check() error {
	if h.Run == nil && (h.Timeout != 0 || h.Retry != Retry{}) {
		return errors.New("it has a Timeout or a Retry but no Run; a wait is limited by After")
	}
	return cmp.Or(h.Retry.check(), engine.CheckDuration("Timeout", h.Timeout), engine.CheckDuration("After", h.After))
}

// Ref names a job type without its handlers, for a process that only adds jobs
// and for a type that spawns itself. Adding succeeds once some process with the
// full definition has used the store, or at once if the Ref is listed in
// orchestrator.Config.Types.
func Ref[T any](name string) *Type[T] {
	return &Type[T]{opaque.Wrap(&engine.Type{Name: name, Err: engine.CheckText("the type's name", name, engine.MaxName)})}
}

// Name returns the name under which the type's jobs are stored.
func (t *Type[T]) Name() string { return opaque.Get(t).Name }

// Graph returns the type's graph, or what is wrong with its definition.
func (t *Type[T]) Graph() (*states.Graph, error) {
	switch def := opaque.Get(t); {
	case def.Err != nil:
		return nil, def.Err
	case def.Machine == nil:
		return nil, fmt.Errorf("job type %q is a Ref, which has no graph", def.Name)
	default:
		return def.Machine.Graph, nil
	}
}

// Data decodes the data of a job of this type.
func (t *Type[T]) Data(info Info) (T, error) {
	var data T
	if info.Type != t.Name() {
		return data, fmt.Errorf("%w: job %s has type %q, not %q", engine.ErrInvalid, info.ID, info.Type, t.Name())
	}
	if err := engine.Decode(string(info.Data), &data); err != nil {
		return data, fmt.Errorf("decode data of job %s: %w", info.ID, err)
	}
	return data, nil
}
