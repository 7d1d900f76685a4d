package orchestrator_test

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/pawl/pawl/internal/testserver"
)

// The Example needs a server, so it has no Output and runs here.
func TestTheTracingExampleReachesJaeger(t *testing.T) {
	jaeger := testserver.Jaeger(t)
	t.Setenv("OTEL_EXPORTER_OTLP_ENDPOINT", jaeger.OTLPHTTP)
	Example_tracing()
	newWorld(t, "sqlite").eventually("Jaeger has the last attempt's span", func() bool {
		response, err := http.Get(jaeger.URL + "/api/v3/operations?service=billing")
		check(err)
		defer response.Body.Close()
		return strings.Contains(string(must(io.ReadAll(response.Body))), "invoice LOADED")
	})
}
