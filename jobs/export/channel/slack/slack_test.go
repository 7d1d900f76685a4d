package slack_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/pawl/pawl/jobs/export"
	"github.com/pawl/pawl/jobs/export/channel/slack"
)

func TestAMessageHasTheFactsAndMentionsNobody(t *testing.T) {
	var message struct{ Text string }
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		if err := json.NewDecoder(r.Body).Decode(&message); err != nil {
			t.Error(err)
		}
	}))
	defer server.Close()
	channel, err := slack.New(slack.Config{URL: server.URL})
	if err != nil {
		t.Fatal(err)
	}
	err = channel.Send(t.Context(), export.Notice{
		Report: "sales", Link: "https://example.com/a?b&c", Params: map[string]string{"who": "```<!channel>"},
		File: export.File{Rows: 1200, Bytes: 3400, SHA256: "abc"},
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"sales is ready: <https://example.com/a?b&amp;c|download>", "1,200", "3400 bytes", "abc", "'''&lt;!channel&gt;"} {
		if !strings.Contains(message.Text, want) {
			t.Errorf("%q lacks %q", message.Text, want)
		}
	}
}
