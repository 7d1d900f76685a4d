package admin

import (
	"net/http"

	"github.com/pawl/pawl/orchestrator"
)

type queuesView struct {
	Counts counts
	Queues []orchestrator.Queue
}

func (h *Handler) queuesPage(r *http.Request) (page, error) {
	queues, err := h.orch.Queues(r.Context())
	if err != nil {
		return page{}, err
	}
	all, err := h.orch.Counts(r.Context())
	return page{Template: "queues", Title: "Queues", Section: "queues", Live: true, View: queuesView{all, queues}}, err
}
