package main

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"time"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracegrpc"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/sdk/resource"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
)

// flushTimeout is the most that a collector which is away can delay the exit.
const flushTimeout = 2 * time.Second

// startTracing sets the global tracer provider, and returns the function that
// sends the last spans. Jobs get trace ids in any case, for logs and webhooks;
// spans leave the process only if the standard variables ask for it.
func startTracing(ctx context.Context, log *slog.Logger) (stop func(), err error) {
	if strings.EqualFold(os.Getenv("OTEL_SDK_DISABLED"), "true") {
		return func() {}, nil
	}
	service, err := resource.New(ctx, resource.WithAttributes(attribute.String("service.name", "exporter")),
		resource.WithTelemetrySDK(), resource.WithFromEnv())
	if err != nil {
		return nil, misuse(fmt.Errorf("OTEL_RESOURCE_ATTRIBUTES: %w", err))
	}
	options := []sdktrace.TracerProviderOption{sdktrace.WithResource(service)}
	exporter, err := spanExporter(ctx)
	if err != nil {
		return nil, misuse(err)
	} else if exporter != nil {
		options = append(options, sdktrace.WithBatcher(exporter, batchDelay()...))
	}
	provider := sdktrace.NewTracerProvider(options...)
	otel.SetTracerProvider(provider)
	otel.SetTextMapPropagator(propagation.TraceContext{})
	otel.SetErrorHandler(otel.ErrorHandlerFunc(func(err error) { log.Warn("cannot send telemetry", "error", err) }))
	return func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), flushTimeout)
		defer cancel()
		if err := provider.Shutdown(ctx); err != nil {
			log.Warn("cannot send the last spans", "error", err)
		}
	}, nil
}

// batchDelay shortens the default of five seconds, all of which a crash loses.
func batchDelay() []sdktrace.BatchSpanProcessorOption {
	if os.Getenv("OTEL_BSP_SCHEDULE_DELAY") != "" {
		return nil
	}
	return []sdktrace.BatchSpanProcessorOption{sdktrace.WithBatchTimeout(500 * time.Millisecond)}
}

// spanExporter returns nil unless one is asked for: left to itself, the library
// would send to localhost.
func spanExporter(ctx context.Context) (sdktrace.SpanExporter, error) {
	setting := func(name string) string {
		return cmp.Or(os.Getenv("OTEL_EXPORTER_OTLP_TRACES_"+name), os.Getenv("OTEL_EXPORTER_OTLP_"+name))
	}
	switch kind := os.Getenv("OTEL_TRACES_EXPORTER"); {
	case kind == "none", kind == "" && setting("ENDPOINT") == "":
		return nil, nil
	case kind != "" && kind != "otlp":
		return nil, fmt.Errorf("OTEL_TRACES_EXPORTER is %q; use otlp or none", kind)
	}
	switch protocol := setting("PROTOCOL"); protocol {
	case "", "http/protobuf":
		return otlptracehttp.New(ctx)
	case "grpc":
		return otlptracegrpc.New(ctx)
	default:
		return nil, fmt.Errorf("the OTLP protocol is %q; use http/protobuf or grpc", protocol)
	}
}
