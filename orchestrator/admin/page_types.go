package admin

import (
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/pawl/pawl/orchestrator"
	"github.com/pawl/pawl/states"
)

type typeView struct {
	orchestrator.TypeInfo
	Counts  counts
	Diagram *diagram
	States  []stateRow
}

type stateRow struct {
	State  states.State
	Does   string
	Counts counts
}

func (h *Handler) typesPage(r *http.Request) (page, error) {
	types, err := h.orch.Types(r.Context())
	if err != nil {
		return page{}, err
	}
	all, err := h.orch.Counts(r.Context())
	views := make([]typeView, len(types))
	for i, t := range types {
		own := counts(all).Type(t.Name)
		views[i] = typeView{TypeInfo: t, Counts: own, Diagram: countDiagram(t, own)}
	}
	return page{Template: "types", Title: "Types", Section: "types", Live: true, View: views}, err
}

func (h *Handler) typePage(r *http.Request) (page, error) {
	t, err := h.findType(r.Context(), r.PathValue("name"))
	if err != nil {
		return page{}, err
	}
	all, err := h.orch.Counts(r.Context())
	own := counts(all).Type(t.Name)
	view := typeView{TypeInfo: t, Counts: own, Diagram: countDiagram(t, own)}
	ordinary := slices.DeleteFunc(t.Graph.States(), func(s states.State) bool { return !view.Diagram.finishes(s) })
	for _, state := range withMissing(ordinary, append(t.Graph.States(), distinct(own, statusOf)...)...) {
		view.States = append(view.States, stateRow{state, describeState(t.Graph, state), own.Status(state)})
	}
	return page{Template: "type", Title: t.Name, Section: "types", Live: true, View: view}, err
}

func withMissing(list []states.State, more ...states.State) []states.State {
	for _, state := range more {
		if !slices.Contains(list, state) {
			list = append(list, state)
		}
	}
	return list
}

func describeState(graph *states.Graph, state states.State) string {
	rule, known := graph.Rule(state)
	switch {
	case state == states.Failed:
		return "Waits to retry, or is a dead letter"
	case state.IsEnd():
		return "Has ended"
	case !known:
		return "Belongs to another version of the type"
	case rule.Runs:
		return "Runs a handler"
	case !rule.Waits():
		return "Passes through"
	}
	var things []string
	for _, signal := range slices.Sorted(maps.Keys(rule.On)) {
		things = append(things, "signal "+signal)
	}
	if rule.Join {
		things = append(things, "its children")
	}
	if rule.After > 0 {
		things = append(things, span(rule.After))
	}
	return "Waits for " + strings.Join(things, " or ")
}
