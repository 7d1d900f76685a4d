package admin

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	"github.com/pawl/pawl/orchestrator"
)

type named struct {
	Name string `path:"name"`
}

func onName(act func(ctx context.Context, name string) error) func(context.Context, *named) (*none, error) {
	return func(ctx context.Context, in *named) (*none, error) { return nil, act(ctx, in.Name) }
}

type queueList struct {
	Queues []orchestrator.Queue `json:"queues"`
}

// queueChange holds the settings to change, and nil for those to keep.
type queueChange struct {
	Description *string  `json:"description,omitempty"`
	Paused      *bool    `json:"paused,omitempty"`
	MaxRunning  *int     `json:"max_running,omitempty" doc:"0 is no limit."`
	Rate        *float64 `json:"rate,omitempty" doc:"Starts a second; 0 is no limit."`
	MaxLength   *int     `json:"max_length,omitempty" doc:"0 is no limit."`
	TTL         *string  `json:"ttl,omitempty" example:"10m" doc:"0s is none."`
}

type queueInput struct {
	Name string `path:"name"`
	Body queueChange
}

func (h *Handler) routeQueues() {
	register(h, operation("list-queues", "GET /queues", "List the queues"), func(ctx context.Context, _ *none) (*body[queueList], error) {
		queues, err := h.orch.Queues(ctx)
		return answer(queueList{orEmpty(queues)}, err)
	})
	register(h, operation("update-queue", "PATCH /queues/{name}", "Change some of a queue's settings, making the queue if need be"),
		func(ctx context.Context, in *queueInput) (*body[orchestrator.Queue], error) {
			return answer(h.changeQueue(ctx, in.Name, in.Body))
		})
	register(h, operation("pause-queue", "POST /queues/{name}/pause", "Pause a queue"), onName(h.ifQueueExists(h.orch.PauseQueue)))
	register(h, operation("resume-queue", "POST /queues/{name}/resume", "Resume a queue"), onName(h.ifQueueExists(h.orch.ResumeQueue)))
	register(h, operation("delete-queue", "DELETE /queues/{name}", "Forget a queue that has no live jobs"), onName(h.orch.DeleteQueue))
}

// ifQueueExists keeps a misspelt name from pausing a new queue while the real one runs on.
func (h *Handler) ifQueueExists(act func(context.Context, string) error) func(context.Context, string) error {
	return func(ctx context.Context, name string) error {
		queues, err := h.orch.Queues(ctx)
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(queues, func(q orchestrator.Queue) bool { return q.Name == name }) {
			return fmt.Errorf("queue %.200q: %w", name, orchestrator.ErrNotFound)
		}
		return act(ctx, name)
	}
}

func (h *Handler) changeQueue(ctx context.Context, name string, change queueChange) (orchestrator.Queue, error) {
	var text string
	set(&text, change.TTL)
	ttl, err := parseDuration("ttl", text)
	if err != nil {
		return orchestrator.Queue{}, err
	}
	return h.orch.UpdateQueue(ctx, name, func(q *orchestrator.Queue) {
		set(&q.Description, change.Description)
		set(&q.Paused, change.Paused)
		set(&q.MaxRunning, change.MaxRunning)
		set(&q.Rate, change.Rate)
		set(&q.MaxLength, change.MaxLength)
		if change.TTL != nil {
			q.TTL = ttl
		}
	})
}

func set[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}

type scheduleList struct {
	Schedules []orchestrator.ScheduleInfo `json:"schedules"`
}

type scheduleInput struct {
	Name string `path:"name"`
	Body struct {
		Cron    string               `json:"cron,omitempty" example:"0 6 * * 1-5"`
		Zone    string               `json:"zone,omitempty" example:"Europe/Berlin"`
		Every   string               `json:"every,omitempty" example:"15m" doc:"An interval, in place of cron."`
		Missed  orchestrator.Missed  `json:"missed,omitempty" enum:"latest,skip,all"`
		Overlap orchestrator.Overlap `json:"overlap,omitempty" enum:"skip,allow,queue"`
		Job     newJob               `json:"job"`
	}
}

func (h *Handler) routeSchedules() {
	register(h, operation("list-schedules", "GET /schedules", "List the schedules"), func(ctx context.Context, _ *none) (*body[scheduleList], error) {
		schedules, err := h.orch.Schedules(ctx)
		return answer(scheduleList{orEmpty(schedules)}, err)
	})
	register(h, operation("set-schedule", "PUT /schedules/{name}", "Make or replace a schedule"), h.setSchedule)
	register(h, operation("pause-schedule", "POST /schedules/{name}/pause", "Pause a schedule"), onName(h.orch.PauseSchedule))
	register(h, operation("resume-schedule", "POST /schedules/{name}/resume", "Resume a schedule"), onName(h.orch.ResumeSchedule))
	register(h, operation("delete-schedule", "DELETE /schedules/{name}", "Delete a schedule"), onName(h.orch.DeleteSchedule))
	register(h, operation("run-schedule", "POST /schedules/{name}/run", "Add a schedule's job now"), func(ctx context.Context, in *named) (*Added, error) {
		job, err := h.orch.RunSchedule(ctx, in.Name)
		return &Added{http.StatusCreated, job}, err
	})
}

func (h *Handler) setSchedule(ctx context.Context, in *scheduleInput) (*none, error) {
	every, err := parseDuration("every", in.Body.Every)
	if err != nil {
		return nil, err
	}
	request, err := h.request(in.Body.Job)
	if err != nil {
		return nil, err
	}
	return nil, h.orch.SetSchedule(ctx, orchestrator.Schedule{
		Name: in.Name, Cron: in.Body.Cron, Zone: in.Body.Zone, Every: every, Missed: in.Body.Missed, Overlap: in.Body.Overlap, Job: request,
	})
}
