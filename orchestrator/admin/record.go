package admin

import (
	"net/http"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/trace"
)

// record serves a request that changes something, under a span and with a line in
// the log. Reads get neither, as every open dashboard makes one every few seconds.
func (h *Handler) record(w http.ResponseWriter, r *http.Request, pattern string, caller Caller) {
	ctx := r.Context()
	if !trace.SpanContextFromContext(ctx).IsValid() { // or the service's own middleware has read the header
		ctx = propagation.TraceContext{}.Extract(ctx, propagation.HeaderCarrier(r.Header))
	}
	ctx, span := h.tracer.Start(ctx, pattern, trace.WithSpanKind(trace.SpanKindServer))
	defer span.End()
	answer := &statusWriter{ResponseWriter: w, status: http.StatusOK}
	h.mux.ServeHTTP(answer, r.WithContext(ctx))
	span.SetAttributes(attribute.String("http.request.method", r.Method), attribute.Int("http.response.status_code", answer.status))
	if answer.status >= http.StatusInternalServerError {
		span.SetStatus(codes.Error, http.StatusText(answer.status))
	}
	if answer.status != http.StatusCreated { // a new job is its own record
		h.config.Logger.InfoContext(ctx, "admin request", "actor", caller.Name, "method", r.Method, "path", here(r), "status", answer.status)
	}
}

type statusWriter struct {
	http.ResponseWriter
	status int
}

func (w *statusWriter) WriteHeader(status int) {
	w.status = status
	w.ResponseWriter.WriteHeader(status)
}

func (w *statusWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
