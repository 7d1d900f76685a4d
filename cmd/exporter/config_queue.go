package main

import (
	"context"
	"math"
	"time"

	"github.com/pawl/pawl/internal/engine"
	"github.com/pawl/pawl/orchestrator"
)

// The orchestrator's limits, which check applies without one.
const (
	maxWorkers     = 100_000
	maxDescription = 1024
)

type queueSettings struct {
	Description string   `yaml:"description"`
	MaxRunning  int      `yaml:"max_running"`
	MaxLength   int      `yaml:"max_length"`
	Rate        float64  `yaml:"rate"`
	TTL         duration `yaml:"ttl"`
}

// checkQueues records the faults of the queues and of the workers that serve them.
func (s *setup) checkQueues() {
	if s.config.Workers > maxWorkers {
		s.doc.failf("workers", "it is at most %d", maxWorkers)
	}
	for name, queue := range s.config.Queues {
		key := "queues." + name
		s.doc.check(key, engine.CheckText("the name", name, engine.MaxName))
		if len(oneLine(queue.Description)) > maxDescription {
			s.doc.failf(key+".description", "it is longer than %d bytes", maxDescription)
		}
		if queue.Rate != 0 && (queue.Rate < 1e-6 || queue.Rate > 1e6) {
			s.doc.failf(key+".rate", "it must be between 0.000001 and 1000000 starts a second")
		}
		if max(queue.MaxRunning, queue.MaxLength) > math.MaxInt32 {
			s.doc.failf(key, "a limit is at most %d", math.MaxInt32)
		}
	}
}

// applyQueues stores the file's limits. Whether a queue is paused is left to its operator.
func (s *setup) applyQueues(ctx context.Context, orch *orchestrator.Orchestrator) error {
	for name, queue := range s.config.Queues {
		_, err := orch.UpdateQueue(ctx, name, func(q *orchestrator.Queue) {
			q.Description, q.TTL = oneLine(queue.Description), time.Duration(queue.TTL)
			q.MaxRunning, q.MaxLength, q.Rate = queue.MaxRunning, queue.MaxLength, queue.Rate
		})
		if err != nil {
			return err
		}
	}
	return nil
}
