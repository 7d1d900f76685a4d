package orchestrator_test

import (
	"context"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	"go.opentelemetry.io/otel/sdk/resource"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"

	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/orchestrator"
)

// A job's trace goes to Jaeger, or any other collector of OTLP.
func Example_tracing() {
	ctx := context.Background()
	collector := must(otlptracehttp.New(ctx)) // sends to OTEL_EXPORTER_OTLP_ENDPOINT
	provider := sdktrace.NewTracerProvider(sdktrace.WithBatcher(collector),
		sdktrace.WithResource(resource.NewSchemaless(attribute.String("service.name", "billing"))))
	defer func() { check(provider.Shutdown(ctx)) }()
	config := orchestrator.Config{Types: []jobs.Definition{InvoiceJob}, TracerProvider: provider}

	orch, _, stop := startNodeWith(config)
	defer stop()
	must(orch.Wait(ctx, must(orch.Add(ctx, InvoiceJob.New(Invoice{Month: "2026-11"}))).ID))
}
