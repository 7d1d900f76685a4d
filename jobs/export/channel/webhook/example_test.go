package webhook_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/pawl/pawl/jobs/export"
	"github.com/pawl/pawl/jobs/export/channel/webhook"
)

// The channel goes in export.Config.Channels. This is what a job then does with it.
func Example() {
	receiver := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		fmt.Printf("%s %.3s\n%s\n", r.Header.Get("Webhook-Id"), r.Header.Get("Webhook-Signature"), body)
	}))
	defer receiver.Close()

	channel, err := webhook.New(webhook.Config{URL: receiver.URL, Secret: "whsec_ZXhhbXBsZSBvbmx5OiBtYWtlIHlvdXIgb3du"})
	if err != nil {
		log.Panic(err)
	}
	notice := export.Notice{ID: "msg_1", JobID: "job", Report: "sales", Error: "no such table"}
	if err := channel.Send(context.Background(), notice); err != nil {
		log.Panic(err)
	}
	// Output:
	// msg_1 v1,
	// {"type":"export.failed","timestamp":"0001-01-01T00:00:00Z","data":{"job_id":"job","report":"sales","error":"no such table"}}
}
