package states_test

import (
	"errors"
	"flag"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pawl/pawl/states"
)

var update = flag.Bool("update", false, "rewrite the golden diagrams")

func order(t *testing.T) *states.Graph {
	g, err := states.NewGraph(states.Table{
		states.Pending: {Runs: true, Next: "UNPAID", Branches: []states.State{states.Pending, "end"}},
		"UNPAID":       {On: map[string]states.State{"paid": "已付"}, After: 30 * time.Minute, Next: "EXPIRED", OnCancel: "EXPIRED"},
		"已付":           {Join: true, Next: "end"},
		"end":          {Runs: true, Next: states.Finished, OnFailure: "EXPIRED"},
		"EXPIRED":      {Runs: true, Next: states.Canceled},
	})
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestOnlyDeclaredMovesAreLegal(t *testing.T) {
	g := order(t)
	for _, c := range []struct {
		from states.State
		kind states.Kind
		name string
		to   states.State
	}{
		{states.Pending, states.Next, "", "UNPAID"},
		{states.Pending, states.Goto, "UNPAID", "UNPAID"},
		{states.Pending, states.Goto, "PENDING", states.Pending},
		{states.Pending, states.Goto, "FINISHED", ""},
		{states.Pending, states.Signal, "paid", ""},
		{states.Pending, states.Cancel, "", states.Canceled},
		{states.Pending, states.GiveUp, "", ""},
		{"UNPAID", states.Signal, "paid", "已付"},
		{"UNPAID", states.Cancel, "", "EXPIRED"},
		{"end", states.Fail, "", states.Failed},
		{"end", states.GiveUp, "", "EXPIRED"},
		{states.Failed, states.Restore, "end", "end"},
		{states.Failed, states.Restore, "FINISHED", ""},
		{states.Finished, states.Cancel, "", ""},
		{"UNHEARD", states.Next, "", ""},
	} {
		to, err := g.Move(c.from, states.Event{Kind: c.kind, Name: c.name})
		if to != c.to || errors.Is(err, states.ErrIllegalMove) != (c.to == "") {
			t.Errorf("%s %s from %s gives %q, %v; want %q", c.kind, c.name, c.from, to, err, c.to)
		}
	}
	if !slices.Equal(g.Signals(states.Pending), []string{"paid"}) || len(g.Signals("end")) > 0 {
		t.Errorf("signals are %v, and at the end %v", g.Signals(states.Pending), g.Signals("end"))
	}
}

func TestABadTableIsRefusedNamingTheState(t *testing.T) {
	const p = states.Pending
	done := states.Rule{Runs: true, Next: states.Finished}
	for want, table := range map[string]states.Table{
		`PENDING: it has no handler`:                      {"A": done},
		`"PENDING": it leads to state "A", which has no`:  {p: {Runs: true, Next: states.Finished, OnCancel: "A"}},
		`"A": it cannot be reached`:                       {p: done, "A": done},
		`"A": it has no way to an end`:                    {p: {Runs: true, Next: states.Finished, Branches: []states.State{"A"}}, "A": {Runs: true, Next: "A", OnCancel: states.Canceled}},
		`"A": it is in a cycle of pass-through`:           {p: {Next: "A"}, "A": {Join: true, Next: p}},
		`"PENDING": it both runs and waits`:               {p: {Runs: true, After: time.Second, Next: states.Finished}},
		`"PENDING": it has Branches but no Run`:           {p: {Branches: []states.State{states.Finished}}},
		`"PENDING": it has After or Join but no Next`:     {p: {After: time.Second}},
		`"PENDING": it has no Next`:                       {p: {Runs: true}},
		`"PENDING": its After is negative`:                {p: {After: -time.Second, Next: states.Finished}},
		`"PENDING": it waits for a signal and has a Next`: {p: {On: map[string]states.State{"s": states.Finished}, Next: states.Canceled}},
		`"FAILED": it is an end`:                          {p: done, states.Failed: done},
		`"a\"b": the name holds '"'`:                      {p: {Next: `a"b`}, `a"b`: done},
		`signal "": the name has 0 characters`:            {p: {On: map[string]states.State{"": states.Finished}}},
	} {
		if _, err := states.NewGraph(table); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %s", err, want)
		}
	}
}

func TestAGraphSharesNothingWithItsCallers(t *testing.T) {
	on := map[string]states.State{"go": states.Finished}
	g, err := states.NewGraph(states.Table{states.Pending: {On: on}})
	if err != nil {
		t.Fatal(err)
	}
	rule, _ := g.Rule(states.Pending)
	on["given"], rule.On["taken"] = states.Canceled, states.Canceled
	if got := g.Signals(states.Pending); !slices.Equal(got, []string{"go"}) {
		t.Errorf("the signals are now %q", got)
	}
}

func TestDiagrams(t *testing.T) {
	for file, got := range map[string]string{"testdata/order.mmd": order(t).Mermaid(), "testdata/order.dot": order(t).DOT()} {
		if *update {
			if err := os.WriteFile(file, []byte(got), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if want, err := os.ReadFile(file); got != string(want) {
			t.Errorf("%s (%v) differs from:\n%s", file, err, got)
		}
	}
}
