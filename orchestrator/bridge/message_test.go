package bridge_test

import (
	"context"
	"strings"
	"testing"

	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/orchestrator/bridge"
)

// batch is a source that offers its messages once.
type batch []bridge.Message

func (batch) String() string  { return "batch" }
func (batch) Validate() error { return nil }

func (b batch) Consume(ctx context.Context, accept bridge.Accept) error {
	for len(b) > 0 && ctx.Err() == nil {
		b = b[len(accept(ctx, b)):]
	}
	<-ctx.Done()
	return ctx.Err()
}

func TestWhatCountsAsAnID(t *testing.T) {
	long := strings.Repeat("x", 600)
	cases := []struct{ brokerID, body, key string }{
		{"", `{"id":"a"}`, "batch:a"},
		{"", `{"id":"\u00e9"}`, "batch:é"},
		{"", `{"id":9007199254740993}`, "batch:9007199254740993"},
		{"", `{"id":9007199254740992}`, "batch:9007199254740992"},
		{"", `"{\"id\":\"twice\"}"`, "batch:twice"},
		{"", "\ufeff{\"id\":\"marked\"}\r\n", "batch:marked"},
		{"", "order-7\n", "batch:order-7"},
		{"", `"order-8"`, "batch:order-8"},
		{"", `{"id":"` + long + `1"}`, "batch:sha256:"},
		{"", `{"id":"` + long + `2"}`, "batch:sha256:"},
		{"", `{"id":"nul \u0000"}`, "batch:sha256:"},
		{"amqp-1", `{"id":"field"}`, "batch:field"},
		{"amqp-2", `{}`, "batch:amqp-2"},
		{"amqp-3", `own`, "mine"},
		{"", `{"id":null}`, ""},
		{"", `{"id":""}`, ""},
		{"", `{"inner":{"id":1}}`, ""},
		{"", `[1]`, ""},
	}
	var source batch
	for _, c := range cases {
		source = append(source, bridge.Message{ID: c.brokerID, Body: []byte(c.body)})
	}
	s := newSite(t)
	s.bridge(bridge.Config{Source: source, IDField: "id", NewRequest: func(m bridge.Message) (jobs.Request, error) {
		if string(m.Body) == "own" {
			return eventJob.New(event{}, jobs.Unique("mine")), nil
		}
		return eventJob.New(event{}), nil
	}})
	for i, info := range s.awaitJobs(len(cases)) {
		got := info.UniqueKey
		if strings.HasPrefix(got, "batch:sha256:") {
			got = "batch:sha256:"
		}
		equal(t, "key of "+cases[i].body, got, cases[i].key)
	}
}

func TestBridgesDoNotShareIDs(t *testing.T) {
	s := newSite(t)
	for _, name := range []string{"east", "west"} {
		s.bridge(bridge.Config{Name: name, Source: batch{{ID: "1", Body: []byte(`{}`)}}})
	}
	await(t, "both messages", func() bool { return s.counted("added")+s.counted("duplicate") == 2 })
	equal(t, "jobs", len(s.jobs()), 2)
}
