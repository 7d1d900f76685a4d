package admin

import (
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"time"

	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/orchestrator"
	"github.com/pawl/pawl/states"
)

type jobID struct {
	ID string `path:"id"`
}

// jobFilter selects jobs, in a body or in a page's URL.
type jobFilter struct {
	Type      string   `json:"type,omitempty"`
	Queue     string   `json:"queue,omitempty"`
	Status    string   `json:"status,omitempty" doc:"A state of the graph."`
	Phase     string   `json:"phase,omitempty" enum:"scheduled,ready,running,waiting,blocked,done"`
	Reason    string   `json:"reason,omitempty" enum:"retries,permanent,expired,crashed" doc:"Why a dead letter died."`
	Labels    []string `json:"label,omitempty" doc:"key=value; all must match."`
	UniqueKey string   `json:"unique_key,omitempty"`
	OrderKey  string   `json:"order_key,omitempty"`
	Parent    string   `json:"parent,omitempty"`
	Schedule  string   `json:"schedule,omitempty"`
}

func (f jobFilter) filter() (orchestrator.Filter, error) {
	filter := orchestrator.Filter{
		Type: f.Type, Queue: f.Queue, Status: states.State(f.Status), Phase: jobs.Phase(f.Phase), Reason: jobs.Reason(f.Reason),
		UniqueKey: f.UniqueKey, OrderKey: f.OrderKey, Parent: f.Parent, Schedule: f.Schedule,
	}
	for _, label := range f.Labels {
		key, value, ok := strings.Cut(label, "=")
		if old, twice := filter.Labels[key]; !ok || twice && old != value {
			return filter, invalid("the label %.100q must be key=value, with each key given once", label)
		}
		if filter.Labels == nil {
			filter.Labels = map[string]string{}
		}
		filter.Labels[key] = value
	}
	return filter, nil
}

// listInput repeats jobFilter, as huma finds no parameters in an unexported embedded struct.
type listInput struct {
	Type      string   `query:"type"`
	Queue     string   `query:"queue"`
	Status    string   `query:"status" doc:"A state of the graph."`
	Phase     string   `query:"phase" enum:"scheduled,ready,running,waiting,blocked,done"`
	Reason    string   `query:"reason" enum:"retries,permanent,expired,crashed" doc:"Why a dead letter died."`
	Labels    []string `query:"label,explode" doc:"key=value; all must match."`
	UniqueKey string   `query:"unique_key"`
	OrderKey  string   `query:"order_key"`
	Parent    string   `query:"parent"`
	Schedule  string   `query:"schedule"`

	Limit  int    `query:"limit" minimum:"1" maximum:"200" default:"50"`
	Cursor string `query:"cursor" doc:"The next of the page before."`
}

type jobList struct {
	Jobs []jobs.Info `json:"jobs"`
	Next string      `json:"next,omitempty" doc:"The cursor of the following page; absent on the last."`
}

type jobHistory struct {
	History []jobs.Transition `json:"history"`
}

type signalInput struct {
	ID   string `path:"id"`
	Body struct {
		Name    string          `json:"name"`
		Payload json.RawMessage `json:"payload,omitempty"`
	}
}

type rescheduleInput struct {
	ID   string `path:"id"`
	Body *struct {
		At time.Time `json:"at,omitzero" required:"false" doc:"The default is now."`
	}
}

type bulkResult struct {
	Jobs     int  `json:"jobs" doc:"How many were acted on."`
	Complete bool `json:"complete" doc:"If false, time ran out: send the request again."`
}

func (h *Handler) routeJobs() {
	register(h, operation("add-job", "POST /jobs", "Add a job"), h.addJob)
	register(h, operation("list-jobs", "GET /jobs", "List jobs, newest first"), h.listJobs)
	register(h, operation("get-job", "GET /jobs/{id}", "Get a job"), func(ctx context.Context, in *jobID) (*body[jobs.Info], error) {
		return answer(h.orch.Get(ctx, in.ID))
	})
	register(h, operation("get-history", "GET /jobs/{id}/history", "Get a job's transitions and failed attempts, oldest first"),
		func(ctx context.Context, in *jobID) (*body[jobHistory], error) {
			history, err := h.orch.History(ctx, in.ID)
			return answer(jobHistory{orEmpty(history)}, err)
		})
	register(h, operation("explain-job", "GET /jobs/{id}/explanation", "Say why a job is where it is, and what it accepts"),
		func(ctx context.Context, in *jobID) (*body[orchestrator.Explanation], error) {
			return answer(h.orch.Explain(ctx, in.ID))
		})

	register(h, operation("cancel-job", "POST /jobs/{id}/cancel", "Cancel a job, or discard a dead letter"), onJob(h.orch.Cancel))
	register(h, operation("retry-job", "POST /jobs/{id}/retry", "Resume a dead letter, or end a backoff"), onJob(h.orch.Retry))
	register(h, operation("delete-job", "DELETE /jobs/{id}", "Delete an ended job"), onJob(h.orch.Delete))
	register(h, operation("signal-job", "POST /jobs/{id}/signal", "Send a job a signal"), func(ctx context.Context, in *signalInput) (*none, error) {
		return nil, h.orch.Signal(ctx, in.ID, in.Body.Name, orNull(in.Body.Payload))
	})
	register(h, operation("reschedule-job", "POST /jobs/{id}/reschedule", "Move the end of a delay, a snooze or a backoff"),
		func(ctx context.Context, in *rescheduleInput) (*none, error) {
			var at time.Time
			if in.Body != nil {
				at = in.Body.At
			}
			return nil, h.orch.Reschedule(ctx, in.ID, at)
		})

	register(h, operation("cancel-jobs", "POST /bulk/cancel", "Cancel the jobs that match a filter"), onMatches(h.orch.CancelAll))
	register(h, operation("retry-jobs", "POST /bulk/retry", "Retry the dead letters that match a filter"), onMatches(h.orch.RetryAll))
	register(h, operation("delete-jobs", "POST /bulk/delete", "Delete the ended jobs that match a filter"), onMatches(h.orch.DeleteAll))
}

func (h *Handler) listJobs(ctx context.Context, in *listInput) (*body[jobList], error) {
	filter, err := jobFilter{
		in.Type, in.Queue, in.Status, in.Phase, in.Reason, in.Labels, in.UniqueKey, in.OrderKey, in.Parent, in.Schedule,
	}.filter()
	if err != nil {
		return nil, err
	}
	filter.Limit, filter.Cursor = in.Limit, in.Cursor
	page, err := h.orch.List(ctx, filter)
	return answer(jobList{orEmpty(page.Jobs), page.Next}, err)
}

func orNull(raw json.RawMessage) json.RawMessage {
	if len(raw) == 0 {
		return json.RawMessage("null")
	}
	return raw
}

func onJob(act func(ctx context.Context, id string) error) func(context.Context, *jobID) (*none, error) {
	return func(ctx context.Context, in *jobID) (*none, error) { return nil, act(ctx, in.ID) }
}

type bulkCall = func(context.Context, orchestrator.Filter) (int, error)

func onMatches(call bulkCall) func(context.Context, *body[jobFilter]) (*body[bulkResult], error) {
	return func(ctx context.Context, in *body[jobFilter]) (*body[bulkResult], error) {
		filter, err := in.Body.filter()
		if err != nil {
			return nil, err
		}
		if reflect.ValueOf(filter).IsZero() {
			return nil, invalid("the filter is empty, and would match every job")
		}
		return answer(inBulk(ctx, filter, call))
	}
}

// inBulk stops in time to say how far it came, before a proxy gives up on the request.
func inBulk(ctx context.Context, filter orchestrator.Filter, call bulkCall) (bulkResult, error) {
	ctx, cancel := context.WithTimeout(ctx, bulkTimeout)
	defer cancel()
	n, err := call(ctx, filter)
	if err != nil && n > 0 && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return bulkResult{Jobs: n}, nil
	}
	return bulkResult{Jobs: n, Complete: true}, err
}
