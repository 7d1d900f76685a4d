//go:build unix

package export_test

import (
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/pawl/pawl/internal/testserver"
	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/states"
)

const tracedConfig = `
retry: {initial: 20ms, max: 50ms}
sources: {sample: {url: ":memory:"}}
destinations: {local: {dir: out}}
channels: {hook: {webhook: "${HOOK}"}}
reports: {one: {source: sample, query: SELECT 1 AS n, destination: local, channels: [hook]}}
`

// serveTraced starts a node, and returns it once it has said where it listens.
func (m *machine) serveTraced(collector string, hook *receiver) (node *process, url string) {
	if err := os.WriteFile(filepath.Join(m.dir, "exporter.yaml"), []byte(tracedConfig), 0o666); err != nil {
		m.Fatal(err)
	}
	m.env = append(m.env, "OTEL_EXPORTER_OTLP_ENDPOINT="+collector, "HOOK="+hook.URL)
	node = m.start(serveLine...)
	m.await("the node listens", func() bool {
		url = regexp.MustCompile(`http://127[\d.:]+/`).FindString(node.stderr.String())
		return url != ""
	})
	return node, url
}

func (m *machine) submitOverHTTP(url, traceparent string) (job jobs.Info) {
	request := must(http.NewRequest(http.MethodPost, url+"api/v1/reports/one/jobs", nil))
	request.Header.Set("Traceparent", traceparent)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		m.Fatal(err)
	}
	defer response.Body.Close()
	if body := must(io.ReadAll(response.Body)); response.StatusCode != http.StatusCreated || json.Unmarshal(body, &job) != nil {
		m.Fatalf("%s: %s", response.Status, body)
	}
	return job
}

type jaegerSpan struct {
	SpanID, OperationName string
	References            []struct{ SpanID string }
	Tags                  []struct {
		Key   string
		Value json.RawMessage
	}
}

// name tells a span that failed from one that did not.
func (s jaegerSpan) name() string {
	for _, tag := range s.Tags {
		if tag.Key == "error" && string(tag.Value) == "true" {
			return s.OperationName + " (failed)"
		}
	}
	return s.OperationName
}

// awaitSpans returns the spans of a trace by their ids, once one of each name is there.
func (m *machine) awaitSpans(jaeger testserver.JaegerServer, traceID string, names ...string) map[string]jaegerSpan {
	spans := map[string]jaegerSpan{}
	for _, name := range names {
		m.await("Jaeger has the span "+name, func() (found bool) {
			response, err := http.Get(jaeger.URL + "/api/traces/" + traceID)
			if err != nil {
				m.Fatal(err)
			}
			defer response.Body.Close()
			var answer struct {
				Data []struct{ Spans []jaegerSpan }
			}
			if err := json.NewDecoder(response.Body).Decode(&answer); err != nil {
				m.Fatal(err)
			}
			for _, trace := range answer.Data {
				for _, span := range trace.Spans {
					spans[span.SpanID], found = span, found || span.name() == name
				}
			}
			return found
		})
	}
	return spans
}

func TestOneTraceRunsFromTheRequestThroughAFailureAndACrash(t *testing.T) {
	const traceID, callerSpan = "5ca1ab1e000000000000000000000001", "00000000000ca11e"
	const request = "POST /api/v1/reports/{name}/jobs"
	m, jaeger := newMachine(t), testserver.Jaeger(t)
	hook := newReceiver(t, func(n int, w http.ResponseWriter, r *http.Request) {
		switch n {
		case 1:
			w.WriteHeader(http.StatusServiceUnavailable)
		case 2:
			<-r.Context().Done() // when the node dies
		}
	})
	node, url := m.serveTraced(jaeger.OTLPHTTP, hook)
	job := m.submitOverHTTP(url, "00-"+traceID+"-"+callerSpan+"-01")
	m.await("the second notice is under way", func() bool { return len(hook.received()) == 2 })
	m.awaitSpans(jaeger, traceID, request, "export UPLOADED (failed)")
	node.kill()

	m.serveTraced(jaeger.OTLPHTTP, hook)
	m.awaitJob(job.ID, "it has finished", func(job jobs.Info) bool { return job.Status == states.Finished })
	spans := m.awaitSpans(jaeger, traceID, "export UPLOADED", "export NOTIFIED")
	parents := map[string]string{}
	for _, span := range spans {
		if name := span.name(); name == request || strings.HasSuffix(name, " export") || strings.HasPrefix(name, "export ") {
			parent := span.References[0].SpanID
			if parents[name] = spans[parent].name(); parent == callerSpan {
				parents[name] = "the caller"
			}
		}
	}
	if want := map[string]string{
		request: "the caller", "send export": request, "export PENDING": "send export", "export LOADED": "send export",
		"export UPLOADED (failed)": "send export", "export UPLOADED": "send export", "export NOTIFIED": "send export",
	}; !maps.Equal(parents, want) || job.TraceID != traceID {
		t.Errorf("the job is in trace %s, whose spans have the parents %q", job.TraceID, parents)
	}
	notices := hook.received()
	for _, notice := range notices {
		if got := notice.header.Get("Traceparent"); !strings.HasPrefix(got, "00-"+traceID+"-") {
			t.Errorf("a notice has the traceparent %q", got)
		}
	}
	if last := strings.Split(notices[len(notices)-1].header.Get("Traceparent"), "-")[2]; len(notices) != 3 || spans[last].SpanID == "" {
		t.Errorf("there were %d notices, the last from span %s", len(notices), last)
	}
}

// The collector here never answers, and its requests never time out. A job that
// waited for it in any way would not finish.
func TestADeadCollectorHoldsUpNoJob(t *testing.T) {
	m, release := newMachine(t), make(chan struct{})
	collector := newReceiver(t, func(int, http.ResponseWriter, *http.Request) { <-release })
	t.Cleanup(func() { close(release) })
	m.env = []string{"OTEL_EXPORTER_OTLP_TIMEOUT=3600000", "OTEL_BSP_EXPORT_TIMEOUT=3600000", "OTEL_BSP_MAX_QUEUE_SIZE=4", "OTEL_BSP_MAX_EXPORT_BATCH_SIZE=2"}
	node, url := m.serveTraced(collector.URL, newReceiver(t, nil))
	for range 10 {
		m.awaitJob(m.submitOverHTTP(url, "").ID, "it has finished", func(job jobs.Info) bool { return job.Status == states.Finished })
		m.await("the collector has been tried", func() bool { return len(collector.received()) > 0 })
	}
	_ = node.Process.Signal(syscall.SIGTERM)
	node.exits(0, "cannot send the last spans")
}
