package admin

import (
	"context"
	"fmt"

	"github.com/pawl/pawl/orchestrator"
	"github.com/pawl/pawl/states"
)

type jobType struct {
	Name    string         `json:"name"`
	Queue   string         `json:"queue"`
	States  []states.State `json:"states"`
	Edges   []edge         `json:"edges"`
	Signals []string       `json:"signals"`
	Mermaid string         `json:"mermaid"`
}

type edge struct {
	From  states.State `json:"from"`
	To    states.State `json:"to"`
	Kind  states.Kind  `json:"kind" doc:"One of next, goto, signal, give-up and cancel."`
	Label string       `json:"label,omitempty"`
}

type typeList struct {
	Types []jobType `json:"types"`
}

func (h *Handler) routeTypes() {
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

func (h *Handler) findType(ctx context.Context, name string) (orchestrator.TypeInfo, error) {
	types, err := h.orch.Types(ctx)
	for _, t := range types {
		if t.Name == name {
			return t, nil
		}
	}
	if err == nil {
		err = fmt.Errorf("type %.200q: %w", name, orchestrator.ErrNotFound)
	}
	return orchestrator.TypeInfo{}, err
}

func describeType(t orchestrator.TypeInfo) jobType {
	described := jobType{
		Name: t.Name, Queue: t.Queue, States: t.Graph.States(), Signals: orEmpty(t.Graph.Signals(states.Pending)), Mermaid: t.Graph.Mermaid(),
	}
	for _, e := range t.Graph.Edges() {
		described.Edges = append(described.Edges, edge{e.From, e.To, e.Event.Kind, e.Label})
	}
	return described
}
