package admin

import (
	"context"
	"fmt"
	"time"

	"github.com/pawl/pawl/orchestrator"
	"github.com/pawl/pawl/states"
)

type nodeList struct {
	Nodes []orchestrator.Node `json:"nodes"`
}

type countList struct {
	Counts []orchestrator.Count `json:"counts"`
}

type activityInput struct {
	Minutes int `query:"minutes" minimum:"1" maximum:"10080" default:"60"`
}

type activityList struct {
	Activity []orchestrator.Activity `json:"activity"`
}

type jobType struct {
	Name    string         `json:"name"`
	Queue   string         `json:"queue"`
	States  []states.State `json:"states"`
	Edges   []typeEdge     `json:"edges"`
	Signals []string       `json:"signals"`
	Mermaid string         `json:"mermaid"`
}

type typeEdge struct {
	From  states.State `json:"from"`
	To    states.State `json:"to"`
	Kind  states.Kind  `json:"kind" enum:"next,goto,signal,give-up,cancel"`
	Label string       `json:"label,omitempty"`
}

type typeList struct {
	Types []jobType `json:"types"`
}

func (h *Handler) routeOverview() {
	register(h, operation("list-nodes", "GET /nodes", "List the nodes"), func(ctx context.Context, _ *none) (*body[nodeList], error) {
		nodes, err := h.orch.Nodes(ctx)
		return answer(nodeList{orEmpty(nodes)}, err)
	})
	register(h, operation("count-jobs", "GET /counts", "Count jobs by queue, type, status, phase and reason"),
		func(ctx context.Context, _ *none) (*body[countList], error) {
			counts, err := h.orch.Counts(ctx)
			return answer(countList{orEmpty(counts)}, err)
		})
	register(h, operation("get-activity", "GET /activity", "Get what all nodes did in each busy minute"),
		func(ctx context.Context, in *activityInput) (*body[activityList], error) {
			minutes, err := h.orch.Activity(ctx, time.Duration(in.Minutes)*time.Minute)
			return answer(activityList{orEmpty(minutes)}, err)
		})
	register(h, operation("list-types", "GET /types", "List the job types and their graphs"), func(ctx context.Context, _ *none) (*body[typeList], error) {
		types, err := h.orch.Types(ctx)
		list := make([]jobType, len(types))
		for i, t := range types {
			list[i] = describeType(t)
		}
		return answer(typeList{list}, err)
	})
	register(h, operation("get-type", "GET /types/{name}", "Get a job type and its graph"), func(ctx context.Context, in *named) (*body[jobType], error) {
		t, err := h.findType(ctx, in.Name)
		if err != nil {
			return nil, err
		}
		return answer(describeType(t), nil)
	})
}

func (h *Handler) findType(ctx context.Context, name string) (orchestrator.Type, error) {
	types, err := h.orch.Types(ctx)
	for _, t := range types {
		if t.Name == name {
			return t, nil
		}
	}
	if err == nil {
		err = fmt.Errorf("type %.200q: %w", name, orchestrator.ErrNotFound)
	}
	return orchestrator.Type{}, err
}

func describeType(t orchestrator.Type) jobType {
	described := jobType{
		Name: t.Name, Queue: t.Queue, States: t.Graph.States(), Signals: orEmpty(t.Graph.Signals(states.Pending)), Mermaid: t.Graph.Mermaid(),
	}
	for _, edge := range t.Graph.Edges() {
		described.Edges = append(described.Edges, typeEdge{edge.From, edge.To, edge.Event.Kind, edge.Label})
	}
	return described
}
