package bridge_test

import (
	"slices"
	"testing"
	"time"

	"github.com/pawl/pawl/internal/testserver"
	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/orchestrator/bridge"
)

// BenchmarkIntake drains a backlog of messages with ids into a PostgreSQL with
// stock settings. "no-broker" adds the same jobs directly, for scale.
//
//	go test ./orchestrator/bridge -run '^$' -bench Intake -benchtime 50000x -count 3
func BenchmarkIntake(b *testing.B) {
	database := testserver.NewPostgres(b)
	b.Run("no-broker", func(b *testing.B) {
		s := newSiteAt(b, database.Database())
		var requests []jobs.Request
		for n, body := range events(0, b.N) {
			requests = append(requests, eventJob.New(event{N: n}, jobs.UniqueFor(body, time.Hour)))
		}
		b.ResetTimer()
		for chunk := range slices.Chunk(requests, 500) {
			_, err := s.orch.AddMany(b.Context(), chunk)
			check(b, err)
		}
		b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "messages/s")
	})
	for _, kind := range kinds {
		broker := startBroker(b, kind)
		b.Run(kind, func(b *testing.B) {
			s, in := newSiteAt(b, database.Database()), newStream(b, kind, broker)
			in.send(events(0, b.N)...)
			b.ResetTimer()
			stop := s.bridge(bridge.Config{Source: in.source(b, in.url), IDField: "id"})
			await(b, "the jobs", func() bool { return s.counted("added") == b.N })
			b.StopTimer()
			stop()
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "messages/s")
		})
		broker.Stop()
	}
}
