// Package slack is an export channel for Slack's incoming webhooks and for
// those that imitate them, such as Mattermost's.
package slack

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/pawl/pawl/jobs/export"
	"github.com/pawl/pawl/jobs/export/internal/post"
	"github.com/pawl/pawl/jobs/export/internal/wording"
)

// Config describes the receiver.
type Config struct {
	// URL is that of an incoming webhook. It is a secret, and no error repeats it.
	URL string
}

// A Channel posts a short message.
type Channel struct {
	endpoint post.Endpoint
}

// New returns the channel. It does not connect.
func New(config Config) (*Channel, error) {
	endpoint, err := post.Parse(config.URL)
	if err != nil {
		return nil, err
	}
	return &Channel{endpoint}, nil
}

// escape keeps text from becoming a mention or a link, or leaving its code block.
var escape = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "`", "'").Replace

// Send implements export.Channel.
func (c *Channel) Send(ctx context.Context, notice export.Notice) error {
	text := escape(wording.Headline(notice))
	if notice.Link != "" {
		text += ": <" + escape(strings.ReplaceAll(notice.Link, "|", "%7C")) + "|download>"
	}
	body, err := json.Marshal(struct {
		Text   string `json:"text"`
		Unfurl bool   `json:"unfurl_links"` // false, or Slack fetches the file
	}{Text: text + "\n```\n" + escape(wording.Details(notice)) + "```"})
	if err != nil {
		return err
	}
	return c.endpoint.Send(ctx, nil, body)
}

// Check connects to the receiver and sends nothing.
func (c *Channel) Check(ctx context.Context) error { return c.endpoint.Check(ctx) }
