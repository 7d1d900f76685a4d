package bridge_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	sdkmetric "go.opentelemetry.io/otel/sdk/metric"
	"go.opentelemetry.io/otel/sdk/metric/metricdata"

	"github.com/pawl/pawl/internal/testserver"
	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/orchestrator"
	"github.com/pawl/pawl/orchestrator/bridge"
	"github.com/pawl/pawl/persistence/postgres"
	"github.com/pawl/pawl/states"
)

func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == nodeCommand {
		runNode(os.Args[2], os.Args[3], os.Args[4], os.Args[5])
	}
	os.Exit(testserver.Main(m))
}

type event struct {
	N   int    `json:"n"`
	Key string `json:"key,omitempty"`
	Pad string `json:"pad,omitempty"`
}

var eventJob = jobs.Define("event", jobs.Handlers[event]{states.Pending: {Next: states.Finished}})

func mapEvent(m bridge.Message) (jobs.Request, error) {
	var e event
	if err := json.Unmarshal(m.Body, &e); err != nil {
		return jobs.Request{}, err
	}
	if e.Key != "" {
		return eventJob.New(e, jobs.OrderKey(e.Key)), nil
	}
	return eventJob.New(e), nil
}

// events makes messages numbered from..to-1, whose ids are their numbers.
func events(from, to int) (bodies []string) {
	for n := from; n < to; n++ {
		bodies = append(bodies, fmt.Sprintf(`{"id":%d,"n":%d}`, n, n))
	}
	return bodies
}

// site is a job store with the logs and metrics of the bridges that feed it.
type site struct {
	tb      testing.TB
	url     string
	orch    *orchestrator.Orchestrator
	log     logBuffer
	metrics *sdkmetric.ManualReader
	meters  *sdkmetric.MeterProvider
}

func newSite(tb testing.TB) *site { return newSiteAt(tb, testserver.Postgres(tb)) }

func newSiteAt(tb testing.TB, url string) *site {
	tb.Helper()
	s := &site{tb: tb, url: url, metrics: sdkmetric.NewManualReader()}
	s.meters = sdkmetric.NewMeterProvider(sdkmetric.WithReader(s.metrics))
	s.orch = s.connect(url, eventJob)
	tb.Cleanup(func() {
		if tb.Failed() {
			tb.Log(s.log.String())
		}
	})
	return s
}

func (s *site) connect(url string, types ...jobs.Definition) *orchestrator.Orchestrator {
	s.tb.Helper()
	store, err := postgres.Open(s.tb.Context(), url)
	check(s.tb, err)
	s.tb.Cleanup(func() { _ = store.Close() })
	check(s.tb, store.Migrate(s.tb.Context()))
	orch, err := orchestrator.New(store, orchestrator.Config{Types: types, Logger: slog.New(slog.DiscardHandler)})
	check(s.tb, err)
	return orch
}

// bridge runs a bridge until the returned function is called or the test ends.
func (s *site) bridge(config bridge.Config) (stop func()) { return s.bridgeInto(s.orch, config) }

func (s *site) bridgeInto(orch *orchestrator.Orchestrator, config bridge.Config) (stop func()) {
	if config.NewRequest == nil {
		config.NewRequest = mapEvent
	}
	config.Logger, config.MeterProvider = slog.New(slog.NewTextHandler(&s.log, nil)), s.meters
	return background(s.tb, func(ctx context.Context) error { return bridge.Run(ctx, orch, config) })
}

func background(tb testing.TB, run func(context.Context) error) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error, 1)
	go func() { done <- run(ctx) }()
	stop = sync.OnceFunc(func() {
		cancel()
		if err := <-done; err != nil {
			tb.Error(err)
		}
	})
	tb.Cleanup(stop)
	return stop
}

// jobs returns every job, oldest first.
func (s *site) jobs() []jobs.Info {
	s.tb.Helper()
	var all []jobs.Info
	for filter := (orchestrator.Filter{Limit: 1000}); ; {
		page, err := s.orch.List(s.tb.Context(), filter)
		check(s.tb, err)
		all = append(all, page.Jobs...)
		if filter.Cursor = page.Next; page.Next == "" {
			slices.Reverse(all)
			return all
		}
	}
}

func (s *site) limitQueue(length int) {
	s.tb.Helper()
	_, err := s.orch.UpdateQueue(s.tb.Context(), orchestrator.DefaultQueue, func(q *orchestrator.Queue) { q.MaxLength = length })
	check(s.tb, err)
}

func (s *site) awaitJobs(n int) (all []jobs.Info) {
	s.tb.Helper()
	await(s.tb, fmt.Sprint(n, " jobs"), func() bool { all = s.jobs(); return len(all) >= n })
	return all
}

// wantEvents checks that the jobs are those of events 0..n-1, each once and in order.
func (s *site) wantEvents(n int) {
	s.tb.Helper()
	all := s.jobs()
	if len(all) != n {
		s.tb.Fatalf("%d jobs, want %d", len(all), n)
	}
	for i, info := range all {
		e, err := eventJob.Data(info)
		check(s.tb, err)
		if e.N != i {
			s.tb.Fatalf("job %d is for event %d", i, e.N)
		}
	}
}

// counted reads the bridges' counter.
func (s *site) counted(outcome string) (n int) {
	s.tb.Helper()
	var collected metricdata.ResourceMetrics
	check(s.tb, s.metrics.Collect(context.Background(), &collected))
	for _, scope := range collected.ScopeMetrics {
		for _, point := range scope.Metrics[0].Data.(metricdata.Sum[int64]).DataPoints {
			if value, _ := point.Attributes.Value("outcome"); value.AsString() == outcome {
				n += int(point.Value)
			}
		}
	}
	return n
}

func (s *site) awaitLog(text string) {
	s.tb.Helper()
	await(s.tb, "a log line with "+text, func() bool { return strings.Contains(s.log.String(), text) })
}

type logBuffer struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (l *logBuffer) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.buffer.Write(p)
}

func (l *logBuffer) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.buffer.String()
}

func await(tb testing.TB, what string, happened func() bool) {
	tb.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !happened(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			tb.Fatalf("gave up waiting for %s", what)
		}
	}
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func equal[T comparable](tb testing.TB, what string, got, want T) {
	tb.Helper()
	if got != want {
		tb.Errorf("%s: got %v, want %v", what, got, want)
	}
}
