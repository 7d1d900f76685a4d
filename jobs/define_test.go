package jobs_test

import (
	"context"
	"testing"

	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/states"
)

func TestTypeWideCleanUpServesOnlyTheOrdinaryPath(t *testing.T) {
	run := func(context.Context, *jobs.Job[int]) error { return nil }
	graph, err := jobs.Define("t", jobs.Handlers[int]{
		states.Pending: {Run: run, Next: "A", Branches: []states.State{"B", states.Pending}},
		"A":            {Run: run, Next: states.Finished, OnFailure: "OWN"},
		"B":            {On: jobs.Signals{"go": "C"}},
		"C":            {Run: run, Next: states.Finished},
		"UNDO":         {Run: run, Next: states.Failed},
		"OWN":          {Run: run, Next: states.Failed},
	}, jobs.OnFailure("UNDO"), jobs.OnCancel("OWN")).Graph()
	if err != nil {
		t.Fatal(err)
	}
	for state, want := range map[states.State][2]states.State{
		states.Pending: {"UNDO", "OWN"}, "A": {"OWN", "OWN"}, "B": {"UNDO", "OWN"}, "C": {"UNDO", "OWN"}, "UNDO": {}, "OWN": {},
	} {
		if rule, _ := graph.Rule(state); [2]states.State{rule.OnFailure, rule.OnCancel} != want {
			t.Errorf("%s has %+v, want OnFailure and OnCancel %q", state, rule, want)
		}
	}
}

func TestZeroOptionsDoNothing(t *testing.T) {
	kind := jobs.Define("t", jobs.Handlers[int]{states.Pending: {Next: states.Finished}}, jobs.TypeOption{})
	if _, err := kind.Graph(); err != nil {
		t.Error(err)
	}
	if err := kind.New(1, jobs.Option{}).Err(); err != nil {
		t.Error(err)
	}
}
