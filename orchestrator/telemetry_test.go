package orchestrator_test

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	sdkmetric "go.opentelemetry.io/otel/sdk/metric"
	"go.opentelemetry.io/otel/sdk/metric/metricdata"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"

	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/orchestrator"
	"github.com/pawl/pawl/states"
)

func recording() (*tracetest.SpanRecorder, *sdktrace.TracerProvider) {
	recorder := tracetest.NewSpanRecorder()
	return recorder, sdktrace.NewTracerProvider(sdktrace.WithSpanProcessor(recorder))
}

func TestOneTraceFromTheCallerThroughRetriesAndARestart(t *testing.T) {
	everywhere(t, func(w *world) {
		recorder, provider := recording()
		kind := pipeline(func(ctx context.Context, job *noteJob) error {
			if job.State == states.Loaded && job.Attempt == 1 {
				return jobs.RetryAfter(errBoom, time.Hour)
			}
			if job.State == states.Notified {
				_, span := provider.Tracer("test").Start(ctx, "own")
				span.End()
			}
			return nil
		})
		var logs bytes.Buffer
		config := orchestrator.Config{Types: []jobs.Definition{kind}, TracerProvider: provider, Logger: slog.New(slog.NewTextHandler(&logs, nil))}
		n := w.start(config)
		ctx, request := provider.Tracer("test").Start(w.ctx, "request")
		info := must(n.Add(ctx, kind.New(note{})))
		request.End()
		equal(w, "trace id", info.TraceID, request.SpanContext().TraceID().String())
		n.phase(info.ID, jobs.Scheduled)
		n.stop()
		n = w.start(config)
		w.ok(n.Retry(w.ctx, info.ID))
		n.ends(states.Finished, info.ID)
		n.stop()

		names := map[string]string{}
		for _, span := range recorder.Started() {
			names[span.SpanContext().SpanID().String()] = span.Name()
		}
		var got []string
		for _, span := range recorder.Started()[1:] {
			equal(w, "trace of "+span.Name(), span.SpanContext().TraceID().String(), info.TraceID)
			attributes := attribute.NewSet(span.Attributes()...)
			attempt, _ := attributes.Value("pawl.attempt")
			line := fmt.Sprint(names[span.Parent().SpanID().String()], " > ", span.Name(), " ", attempt.AsInt64())
			if span.Status().Code == codes.Error {
				line += " " + span.Status().Description
			}
			got = append(got, line)
		}
		same(w, "spans", got, "request > send pipeline 0", "send pipeline > pipeline PENDING 1", "send pipeline > pipeline LOADED 1 boom",
			"send pipeline > pipeline LOADED 2", "send pipeline > pipeline UPLOADED 1", "send pipeline > pipeline NOTIFIED 1", "pipeline NOTIFIED > own 0")
		if want := "job_id=" + info.ID + " type=pipeline state=LOADED attempt=1 trace_id=" + info.TraceID; !strings.Contains(logs.String(), want) {
			w.Errorf("no line with %s in:\n%s", want, &logs)
		}
	})
}

func TestADelayedJobHasATraceOfItsOwnAndAnUntracedAddGetsOne(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "sqlite")
	recorder, provider := recording()
	kind := pipeline(nothing)
	n := w.start(orchestrator.Config{Types: []jobs.Definition{kind}, TracerProvider: provider})
	ctx, request := provider.Tracer("test").Start(w.ctx, "request")
	delayed := must(n.Add(ctx, kind.New(note{}, jobs.Delay(time.Hour))))
	if send := recorder.Ended()[0]; send.Parent().IsValid() || delayed.TraceID != send.SpanContext().TraceID().String() ||
		!send.Links()[0].SpanContext.Equal(request.SpanContext()) {
		t.Errorf("the delayed job's span has parent %v and links %v", send.Parent(), send.Links())
	}
	info := n.ends(states.Finished, w.client(types()).add(kind.New(note{})))
	equal(t, "spans", len(recorder.Ended()), 5)
	for _, span := range recorder.Ended()[1:] {
		equal(t, "trace", span.SpanContext().TraceID().String(), info.TraceID)
	}
}

func TestMetricsCountByTypeAndStateAndNameNoJob(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "sqlite")
	reader := sdkmetric.NewManualReader()
	kind := single("kind", func(context.Context, *noteJob) error { return jobs.Permanent(errBoom) })
	n := w.start(orchestrator.Config{Types: []jobs.Definition{kind}, Queues: []string{"default"}, MeterProvider: sdkmetric.NewMeterProvider(sdkmetric.WithReader(reader))})
	n.add(kind.New(note{}, jobs.Queue("idle")))
	n.ends(states.Failed, n.add(kind.New(note{})))
	want := map[string]string{
		"pawl.transitions":      "1 cause=failed,state=PENDING,to=FAILED,type=kind",
		"pawl.handler.duration": "1 state=PENDING,type=kind",
		"pawl.wait.duration":    "1 state=PENDING,type=kind",
		"pawl.leases.lost":      "0 ",
		"pawl.backlog":          "1 phase=ready,queue=idle,state=PENDING,type=kind",
		"pawl.dead_letters":     "1 queue=default,reason=permanent,type=kind",
		"pawl.oldest_ready":     "true queue=idle",
	}
	got := map[string]string{}
	w.eventually("all metrics are there", func() bool {
		var data metricdata.ResourceMetrics
		w.ok(reader.Collect(w.ctx, &data))
		for _, m := range data.ScopeMetrics[0].Metrics {
			show := func(value any, labels attribute.Set) {
				got[m.Name] = fmt.Sprint(value, " ", labels.Encoded(attribute.DefaultEncoder()))
			}
			switch d := m.Data.(type) {
			case metricdata.Sum[int64]:
				show(d.DataPoints[0].Value, d.DataPoints[0].Attributes)
			case metricdata.Gauge[int64]:
				show(d.DataPoints[0].Value, d.DataPoints[0].Attributes)
			case metricdata.Gauge[float64]:
				show(d.DataPoints[0].Value > 0, d.DataPoints[0].Attributes)
			case metricdata.Histogram[float64]:
				show(d.DataPoints[0].Count, d.DataPoints[0].Attributes)
			}
		}
		return len(got) == len(want)
	})
	equal(t, "metrics", fmt.Sprint(got), fmt.Sprint(want))
}
