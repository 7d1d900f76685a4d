package admin

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/orchestrator"
)

type overview struct {
	Counts   counts
	Queues   []orchestrator.Queue
	Nodes    []orchestrator.Node
	Warnings []Link
	Period   period
	Periods  []period
	Charts   []chart
}

func (h *Handler) overviewPage(r *http.Request) (page, error) {
	ctx, name := r.Context(), cmp.Or(r.FormValue("period"), "1h")
	at := slices.IndexFunc(periods, func(p period) bool { return p.Name == name })
	if at < 0 {
		return page{}, invalid("the period is %.20q, and must be 15m, 1h, 24h or 7d", name)
	}
	view := overview{Period: periods[at], Periods: periods}
	var err error
	if view.Counts, err = h.orch.Counts(ctx); err != nil {
		return page{}, err
	}
	if view.Queues, err = h.orch.Queues(ctx); err != nil {
		return page{}, err
	}
	if view.Nodes, err = h.orch.Nodes(ctx); err != nil {
		return page{}, err
	}
	minutes, err := h.orch.Activity(ctx, view.Period.length())
	if r.FormValue("period") == "" && len(minutes) > 0 && time.Since(minutes[0].Minute) < periods[0].length()-time.Minute {
		view.Period = periods[0] // the rest of the hour would be empty
	}
	view.Charts, view.Warnings = view.Period.charts(minutes, time.Now()), view.warnings()
	return page{Template: "overview", Title: "Overview", Section: "overview", Live: true, View: view}, err
}

// warnings names the ready jobs that will not run until someone acts.
func (v overview) warnings() (warnings []Link) {
	ready := v.Counts.Phase(jobs.Ready)
	if !slices.ContainsFunc(v.Nodes, func(n orchestrator.Node) bool { return n.Alive }) {
		if v.Counts.Live().Jobs() == 0 {
			return nil
		}
		return []Link{{"No node is running, so no job can move.", "jobs"}}
	}
	for _, queue := range v.Queues {
		if held := ready.Queue(queue.Name); queue.Paused && held.Jobs() > 0 {
			warnings = append(warnings, Link{fmt.Sprintf("Queue %s is paused, with %s ready.", queue.Name, held), "queues"})
		}
	}
	for _, queue := range distinct(ready, queueOf) {
		for _, name := range distinct(ready.Queue(queue), typeOf) {
			if !slices.ContainsFunc(v.Nodes, func(n orchestrator.Node) bool {
				return n.Alive && slices.Contains(n.Types, name) && (len(n.Queues) == 0 || slices.Contains(n.Queues, queue))
			}) {
				warnings = append(warnings, Link{
					fmt.Sprintf("No node runs type %s in queue %s, with %s ready.", name, queue, ready.Queue(queue).Type(name)),
					link("jobs", "type", name, "queue", queue, "phase", jobs.Ready),
				})
			}
		}
	}
	return warnings
}
