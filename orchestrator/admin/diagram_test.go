package admin

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/states"
)

func TestNothingInADrawingOverlaps(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		names := []states.State{states.Pending}
		for i := range random.IntN(10) {
			names = append(names, states.State(fmt.Sprint(strings.Repeat([]string{"S", "状"}[i%2], 1+random.IntN(20)), i)))
		}
		names = append(names, states.Finished)
		d := &diagram{Boxes: []box{{State: states.Failed}}}
		for i, name := range names {
			d.Boxes = append(d.Boxes, box{State: name})
			if i > 0 {
				d.Lines = append(d.Lines, line{From: names[random.IntN(i)], To: name})
			}
			extra := []line{{Label: "a long label"}, {Class: "give-up"}, {Class: "cancel"}, {}}[random.IntN(4)]
			extra.From, extra.To = name, names[random.IntN(len(names))]
			d.Lines = append(d.Lines, extra)
		}
		for _, drawn := range d.Drawings() {
			var taken []image.Rectangle
			for _, b := range drawn.Boxes {
				taken = append(taken, image.Rect(b.X, b.Y, b.X+b.Width, b.Y+boxHeight))
			}
			for _, l := range drawn.Lines {
				if l.Label != "" && l.From != l.To {
					taken = append(taken, image.Rect(l.Start, l.Y-labelHeight/2, l.Start+l.Width, l.Y+labelHeight/2))
				}
			}
			for i, r := range taken {
				if !r.In(image.Rect(0, 0, drawn.Width, drawn.Height)) || slices.ContainsFunc(taken[:i], r.Overlaps) {
					t.Fatalf("%v is off the page or on something else in %+v", r, drawn)
				}
			}
		}
	}
}

func TestAJobsPathIsMarked(t *testing.T) {
	graph := must(states.NewGraph(states.Table{
		states.Pending: {Runs: true, Next: "B"},
		"B":            {Runs: true, Next: states.Finished, OnFailure: "UNDO"},
		"UNDO":         {Runs: true, Next: states.Failed},
	}))
	for _, c := range []struct {
		history string
		job     jobs.Info
		want    string
	}{
		{"PENDING ran B,B failed FAILED", jobs.Info{Status: states.Failed, LastStatus: "B", Phase: jobs.Scheduled}, "PENDING>B at B: retrying · 1 failed"},
		{"PENDING failed FAILED", jobs.Info{Status: states.Failed, Phase: jobs.Done}, "PENDING>FAILED at FAILED: dead"},
		{"PENDING ran B,B failed FAILED,FAILED clean-up UNDO,UNDO ran FAILED", jobs.Info{Status: states.Failed, Phase: jobs.Done}, "PENDING>B B>UNDO UNDO>FAILED at FAILED: dead"},
		{"PENDING failed FAILED,FAILED canceled CANCELED", jobs.Info{Status: states.Canceled, Phase: jobs.Done}, "PENDING>CANCELED at CANCELED: canceled"},
		{"PENDING failed FAILED,FAILED retried PENDING,PENDING ran B", jobs.Info{Status: "B", Phase: jobs.Running}, "PENDING>B at B: running"},
	} {
		var history []jobs.Transition
		for entry := range strings.SplitSeq(c.history, ",") {
			f := strings.Fields(entry)
			history = append(history, jobs.Transition{From: states.State(f[0]), Cause: jobs.Cause(f[1]), To: states.State(f[2])})
		}
		d, got := pathDiagram(graph, c.job, history), ""
		for _, l := range d.Lines {
			if l.Taken {
				got += fmt.Sprint(l.From, ">", l.To, " ")
			}
		}
		at := d.Boxes[slices.IndexFunc(d.Boxes, func(b box) bool { return strings.HasPrefix(b.Class, "current") })]
		if got += fmt.Sprint("at ", at.State, ": ", at.Note); got != c.want {
			t.Errorf("%s: got %q, want %q", c.history, got, c.want)
		}
	}
}
