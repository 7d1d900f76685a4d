package jobs_test

import (
	"context"
	"database/sql"
	"errors"
	"net/netip"
	"strings"
	"testing"
	"time"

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

func fault[T any]() error {
	_, err := jobs.Define("t", jobs.Handlers[T]{states.Pending: {Next: states.Finished}}).Graph()
	return err
}

func TestDataOfWhichNothingWouldBeStoredIsRefused(t *testing.T) {
	type hidden struct{ _ string }
	type shown struct{ Text, _ string }
	for _, err := range []error{fault[hidden](), fault[*hidden]()} {
		if err == nil || !strings.Contains(err.Error(), "jobs_test.hidden has no exported field") {
			t.Errorf("got %v", err)
		}
	}
	err := errors.Join(fault[shown](), fault[struct{ shown }](), fault[struct{}](), fault[time.Time](), fault[netip.Addr](), fault[any]())
	if err != nil {
		t.Error(err)
	}
}

func TestAJobMadeByATestHasEveryMethod(t *testing.T) {
	job := &jobs.Job[int]{ID: "id"}
	job.Logger().Debug("hello")
	job.Progress(1, 2)
	job.Goto("NEXT")
	job.WaitFor(time.Second)
	job.Spawn(jobs.Ref[int]("child").New(1))
	job.OnCommit(func(context.Context, *sql.Tx) error { return errors.New("it ran") })
	for child := range job.Children(t.Context()) {
		t.Errorf("it has the child %+v", child)
	}
	_, signaled := job.Signal()
	_, cleaning := job.Cleanup()
	if err := job.Checkpoint(t.Context()); err != nil || signaled || cleaning || job.IdempotencyKey() != "id-0" {
		t.Errorf("got %v, %t, %t, %q", err, signaled, cleaning, job.IdempotencyKey())
	}
}
