package slack_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/pawl/pawl/jobs/export"
	"github.com/pawl/pawl/jobs/export/channel/slack"
)

// The channel goes in export.Config.Channels. This is what a job then does with it.
func Example() {
	receiver := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		var message struct{ Text string }
		_ = json.NewDecoder(r.Body).Decode(&message)
		fmt.Println(message.Text)
	}))
	defer receiver.Close()

	channel, err := slack.New(slack.Config{URL: receiver.URL})
	if err != nil {
		log.Panic(err)
	}
	notice := export.Notice{ID: "msg_1", JobID: "job", Report: "sales", Error: "no such table"}
	if err := channel.Send(context.Background(), notice); err != nil {
		log.Panic(err)
	}
	// Output:
	// Export sales failed
	// ```
	// Error: no such table
	// Job: job
	// ```
}
