package orchestrator

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/pawl/pawl/internal/engine"
	"github.com/pawl/pawl/internal/store"
	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/states"
)

// Count is the number of jobs that share a queue, type, status, phase and reason.
type Count struct {
	Queue  string       `json:"queue"`
	Type   string       `json:"type"`
	Status states.State `json:"status"`
	Phase  jobs.Phase   `json:"phase"`
	Reason jobs.Reason  `json:"reason,omitempty"`
	Jobs   int64        `json:"jobs"`
	// Estimated says that the group is too large to count quickly, and was sampled.
	Estimated bool `json:"estimated,omitempty"`
	// Oldest is how long the oldest job of a ready group has waited for a worker.
	Oldest time.Duration `json:"oldest_ns,omitempty"`
}

// Counts counts all jobs. No group is left out, and small ones are exact. Its cost
// follows the number of groups, not the number of jobs.
func (o *Orchestrator) Counts(ctx context.Context) (counts []Count, err error) {
	defer during(&err, "count jobs", "")
	if _, err := o.opened(ctx); err != nil {
		return nil, err
	}
	lanes, err := o.store.Counts(ctx)
	at := map[Count]int{} // suspects have lanes of their own, and are counted with the rest
	for _, lane := range lanes {
		group := Count{Queue: lane.Queue, Type: lane.Type, Status: lane.Status, Phase: jobs.Phase(lane.Phase), Reason: jobs.Reason(lane.Reason)}
		if _, ok := at[group]; !ok {
			at[group], counts = len(counts), append(counts, group)
		}
		c := &counts[at[group]]
		c.Jobs, c.Estimated, c.Oldest = c.Jobs+lane.Jobs, c.Estimated || lane.Estimated, max(c.Oldest, lane.Waited)
	}
	slices.SortStableFunc(counts, func(a, b Count) int { return cmp.Or(cmp.Compare(a.Queue, b.Queue), cmp.Compare(a.Type, b.Type)) })
	return counts, err
}

// Activity is what all nodes did in one minute. Nodes report every few seconds,
// and one that crashes loses its last report.
type Activity struct {
	Minute time.Time `json:"minute"`
	// Steps and Failures count attempts that succeeded and that failed.
	Steps    int64 `json:"steps"`
	Failures int64 `json:"failures"`
	// Finished, Dead and Canceled count jobs that ended.
	Finished int64 `json:"finished"`
	Dead     int64 `json:"dead"`
	Canceled int64 `json:"canceled"`
}

// Activity returns the busy minutes of the last period, oldest first. Seven days are kept.
func (o *Orchestrator) Activity(ctx context.Context, period time.Duration) (minutes []Activity, err error) {
	defer during(&err, "read activity", "")
	if _, err := o.opened(ctx); err != nil {
		return nil, err
	}
	rows, err := o.store.Activity(ctx, period)
	for _, a := range rows {
		minutes = append(minutes, Activity{a.Minute.Std(), a.Steps, a.Failures, a.Finished, a.Dead, a.Canceled})
	}
	return minutes, err
}

// Node is a process that is in Run.
type Node struct {
	ID      string `json:"id"`
	Host    string `json:"host"`
	PID     int    `json:"pid"`
	Workers int    `json:"workers"`
	// Types and Queues are what it runs. No queues means all.
	Types     []string  `json:"types"`
	Queues    []string  `json:"queues,omitempty"`
	StartedAt time.Time `json:"started_at"`
	// LeaseUntil is when its lease runs out unless renewed, and Alive says that it has not.
	LeaseUntil time.Time `json:"lease_until"`
	Alive      bool      `json:"alive"`
}

// NodeID returns the id under which this orchestrator shows in Nodes and in history.
func (o *Orchestrator) NodeID() string { return o.node }

// Nodes lists the nodes by id.
func (o *Orchestrator) Nodes(ctx context.Context) (nodes []Node, err error) {
	defer during(&err, "list nodes", "")
	c, _, err := o.own().refresh(ctx)
	if err != nil {
		return nil, err
	}
	rows, err := o.store.Nodes(ctx)
	for _, row := range rows {
		node := Node{
			ID: row.ID, Host: row.About.Host, PID: row.About.PID, Workers: row.About.Workers, Queues: row.About.Queues,
			StartedAt: row.StartedAt.Std(), LeaseUntil: row.ExpiresAt.Std(), Alive: !row.Expired,
		}
		for _, name := range slices.Sorted(maps.Keys(c.graphs)) {
			if c.graphOn(row, name) != nil {
				node.Types = append(node.Types, name)
			}
		}
		nodes = append(nodes, node)
	}
	return nodes, err
}

// Type is a job type as the store knows it.
type Type struct {
	Name string
	// Queue is the queue of its jobs, unless they name another.
	Queue string
	// Graph is this process's own, or else the one that was stored last.
	Graph *states.Graph
}

// Types lists, by name, the types of all processes that have used the store.
func (o *Orchestrator) Types(ctx context.Context) (types []Type, err error) {
	defer during(&err, "list types", "")
	c, _, err := o.own().refresh(ctx)
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(c.graphs)) {
		machine := o.versions(c, name)[0]
		types = append(types, Type{Name: name, Queue: cmp.Or(machine.Queue, DefaultQueue), Graph: machine.Graph})
	}
	return types, nil
}

// graphOn returns the version of a type that a node runs, or nil.
func (c *catalog) graphOn(node store.Node, jobType string) *engine.Machine {
	for _, machine := range c.graphs[jobType] {
		if slices.Contains(node.About.Graphs, machine.Hash) {
			return machine
		}
	}
	return nil
}
