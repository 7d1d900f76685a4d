package orchestrator_test

import (
	"context"
	"log/slog"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/pawl/pawl/internal/testserver"
	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/orchestrator"
)

// BenchmarkFourTransitions drains a backlog on a PostgreSQL with stock settings:
//
//	go test ./orchestrator -run - -bench Four -benchtime 100000x
func BenchmarkFourTransitions(b *testing.B) {
	w := &world{TB: b, ctx: context.Background(), kind: "postgres", url: testserver.NewPostgres(b).URL}
	kind, data := pipeline(nothing), note{strings.Repeat("x", 89)}
	var ended atomic.Int64
	done := make(chan struct{})
	n := w.client(orchestrator.Config{
		Types: []jobs.Definition{kind}, Workers: 1000, Logger: slog.Default(),
		Observer: func(job jobs.Info, _ jobs.Transition) {
			if job.Ended() && ended.Add(1) == int64(b.N) {
				close(done)
			}
		},
	})
	n.addMany(b.N, func(int) jobs.Request { return kind.New(data) })
	b.ReportAllocs()
	b.ResetTimer()
	n.run()
	<-done
	b.StopTimer()
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "jobs/s")
}
