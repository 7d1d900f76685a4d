package webhook_test

import (
	"encoding/base64"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"go.opentelemetry.io/otel/trace"

	"github.com/pawl/pawl/internal/engine"
	"github.com/pawl/pawl/jobs/export"
	"github.com/pawl/pawl/jobs/export/channel/webhook"
	"github.com/pawl/pawl/jobs/export/internal/exporttest"
)

var notice = export.Notice{
	ID: "msg_1", Time: time.Date(2020, 1, 2, 3, 4, 5, 0, time.UTC), JobID: "j", Report: "sales", Link: "https://example.com/a.csv",
	File: export.File{Name: "a.csv", Location: "/out/a.csv", MediaType: "text/csv", Rows: 0, Bytes: 7, SHA256: "abc"},
}

func secret(letter string) string {
	return "whsec_" + base64.StdEncoding.EncodeToString([]byte(strings.Repeat(letter, 32)))
}

func newChannel(t *testing.T, secrets string, receive http.HandlerFunc) (*webhook.Channel, *httptest.Server) {
	server := httptest.NewServer(receive)
	t.Cleanup(server.Close)
	channel, err := webhook.New(webhook.Config{URL: server.URL + "/hunter2?token=hunter2", Secret: secrets})
	if err != nil {
		t.Fatal(err)
	}
	return channel, server
}

func TestTheStandardsLibraryVerifiesANotice(t *testing.T) {
	failure := notice
	failure.Error = "no such table"
	for want, notice := range map[string]export.Notice{
		`{"type":"export.finished","timestamp":"2020-01-02T03:04:05Z","data":{"job_id":"j","report":"sales",` +
			`"link":"https://example.com/a.csv","name":"a.csv","location":"/out/a.csv","media_type":"text/csv","rows":0,"bytes":7,"sha256":"abc"}}`: notice,
		`{"type":"export.failed","timestamp":"2020-01-02T03:04:05Z","data":{"job_id":"j","report":"sales","error":"no such table"}}`: failure,
	} {
		var body []byte
		var header http.Header
		channel, _ := newChannel(t, secret("a")+" "+secret("b"), func(_ http.ResponseWriter, r *http.Request) {
			body, _ = io.ReadAll(r.Body)
			header = r.Header
		})
		span := trace.NewSpanContext(trace.SpanContextConfig{TraceID: trace.TraceID{1}, SpanID: trace.SpanID{2}})
		if err := channel.Send(trace.ContextWithSpanContext(t.Context(), span), notice); err != nil {
			t.Fatal(err)
		}
		if string(body) != want || header.Get("Webhook-Id") != "msg_1" || !strings.Contains(header.Get("Traceparent"), span.TraceID().String()) {
			t.Errorf("got %s with %v", body, header)
		}
		for letter, valid := range map[string]bool{"a": true, "b": true, "c": false} {
			verifier, _ := standardwebhooks.NewWebhook(secret(letter))
			if err := verifier.Verify(body, header); (err == nil) != valid {
				t.Errorf("secret %s: %v", letter, err)
			}
		}
	}
}

func TestAnswers(t *testing.T) {
	for _, c := range []struct {
		status     int
		retryAfter string
		permanent  bool
		wait       time.Duration
	}{
		{status: 302, permanent: true},
		{status: 400, permanent: true},
		{status: 410, retryAfter: "5", permanent: true},
		{status: 408},
		{status: 500},
		{status: 429, retryAfter: "soon"},
		{status: 429, retryAfter: "120", wait: 2 * time.Minute},
		{status: 429, retryAfter: "99999999999999999999", wait: 24 * time.Hour},
		{status: 503, retryAfter: "Thu, 02 Jan 2020 03:05:00 GMT", wait: 5 * time.Minute},
	} {
		channel, _ := newChannel(t, "", func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Location", "/elsewhere")
			w.Header().Set("Date", "Thu, 02 Jan 2020 03:00:00 GMT")
			w.Header().Set("Retry-After", c.retryAfter)
			http.Error(w, r.URL.String(), c.status)
		})
		err := channel.Send(t.Context(), notice)
		exporttest.WantError(t, err, http.StatusText(c.status))
		var wait time.Duration
		if busy, ok := errors.AsType[engine.RetryAfter](err); ok {
			wait = busy.Wait
		}
		if exporttest.IsPermanent(err) != c.permanent || wait != c.wait || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%+v gave %v", c, err)
		}
	}
}

func TestAnUnreachableReceiverIsRetriedAndItsURLKeptSecret(t *testing.T) {
	channel, server := newChannel(t, "", func(http.ResponseWriter, *http.Request) { t.Error("a check sent a request") })
	if err := channel.Check(t.Context()); err != nil {
		t.Error(err)
	}
	server.Close()
	exporttest.WantError(t, channel.Check(t.Context()))
	err := channel.Send(t.Context(), notice)
	if exporttest.WantPassing(t, err); strings.Contains(err.Error(), "hunter2") {
		t.Error(err)
	}
}

func TestBadOptions(t *testing.T) {
	for _, config := range []webhook.Config{
		{URL: "example.com/hunter2"}, {URL: "ftp://example.com/hunter2"},
		{URL: "https://example.com", Secret: "hunter2"}, {URL: "https://example.com", Secret: "password"},
	} {
		if _, err := webhook.New(config); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%+v gave %v", config, err)
		}
	}
}
