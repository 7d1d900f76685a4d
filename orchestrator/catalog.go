package orchestrator

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/pawl/pawl/internal/engine"
	"github.com/pawl/pawl/internal/store"
)

// catalog is a process's copy of the queues' settings and the stored graphs. It is
// immutable, and read again only when the store's revision has risen.
type catalog struct {
	revision int64
	checked  time.Time
	queues   map[string]store.Queue
	graphs   map[string][]*engine.Machine // by type, newest first
}

// settings returns a catalog that is less than a second behind the store.
func (s session) settings(ctx context.Context) (*catalog, error) {
	if c := s.catalog.Load(); c != nil && time.Since(c.checked) < poll*3/2 && (s.foreign || s.prepared.Load()) {
		return c, nil
	}
	c, _, err := s.refresh(ctx)
	return c, err
}

// refresh takes the store's pulse, which sets the clock and renews the catalog.
func (s session) refresh(ctx context.Context) (*catalog, store.Pulse, error) {
	if err := s.prepare(ctx); err != nil {
		return nil, store.Pulse{}, err
	}
	asked := time.Now()
	pulse, err := s.store.Pulse(ctx)
	if err != nil {
		return nil, pulse, err
	}
	s.clock.read(pulse.Now, asked)
	var next catalog
	if old := s.catalog.Load(); old != nil && old.revision == pulse.Revision {
		next = *old
	} else if next, err = s.readCatalog(ctx); err != nil {
		return nil, pulse, err
	}
	next.revision, next.checked = pulse.Revision, asked
	for {
		// A slow reader, or an old snapshot in a caller's transaction, must not undo a newer one.
		old := s.catalog.Load()
		if old != nil && old.revision > next.revision && (s.foreign || old.checked.After(asked)) {
			return old, pulse, nil
		}
		if s.catalog.CompareAndSwap(old, &next) {
			return &next, pulse, nil
		}
	}
}

// prepare checks the schema and stores this process's graphs, once. A caller's
// transaction stores nothing, as it would hold up every other process.
func (s session) prepare(ctx context.Context) error {
	if s.prepared.Load() || s.foreign && s.catalog.Load() != nil {
		return nil
	}
	if err := s.store.Check(ctx); err != nil || s.foreign {
		return err
	}
	stored, err := s.readCatalog(ctx)
	if err != nil {
		return err
	}
	changed := slices.DeleteFunc(s.machines(), func(m *engine.Machine) bool {
		return len(stored.graphs[m.Name]) > 0 && stored.graphs[m.Name][0].Hash == m.Hash
	})
	if len(changed) > 0 {
		if err := s.store.SaveGraphs(ctx, changed); err != nil {
			return err
		}
	}
	s.prepared.Store(true)
	return nil
}

func (s session) readCatalog(ctx context.Context) (catalog, error) {
	stored, err := s.store.Catalog(ctx)
	c := catalog{queues: map[string]store.Queue{}, graphs: map[string][]*engine.Machine{}}
	for _, queue := range stored.Queues {
		c.queues[queue.Name] = queue
	}
	for _, graph := range stored.Graphs {
		var spec engine.Spec
		var machine *engine.Machine
		err := json.Unmarshal([]byte(graph.Spec), &spec)
		if err == nil {
			machine, err = engine.NewMachine(spec)
		}
		if err != nil {
			s.config.Logger.WarnContext(ctx, "a stored graph cannot be read", "type", graph.Type, "error", err)
			continue
		}
		machine.Hash = graph.Hash
		c.graphs[graph.Type] = append(c.graphs[graph.Type], machine)
	}
	return c, err
}

// versions lists the graphs of a type: this process's own, then the stored ones.
func (o *Orchestrator) versions(c *catalog, jobType string) []*engine.Machine {
	if t := o.types[jobType]; t != nil && t.Machine != nil {
		return append([]*engine.Machine{t.Machine}, c.graphs[jobType]...)
	}
	return c.graphs[jobType]
}

// machineFor returns the first graph of the job's type that has its state, or nil.
func (o *Orchestrator) machineFor(c *catalog, job *engine.Job) *engine.Machine {
	versions := o.versions(c, job.Type)
	for _, machine := range versions {
		if machine.Knows(job.State()) || job.State().IsEnd() {
			return machine
		}
	}
	return nil
}

// limited reports whether claims from a queue must be counted across nodes.
func limited(queue store.Queue) bool { return queue.MaxRunning > 0 || queue.Rate > 0 }
