package bridge_test

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/pawl/pawl/internal/testserver"
	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/orchestrator"
	"github.com/pawl/pawl/orchestrator/bridge"
	"github.com/pawl/pawl/orchestrator/bridge/rabbitbridge"
	"github.com/pawl/pawl/orchestrator/bridge/redisbridge"
)

const (
	traceID     = "4bf92f3577b34da6a3ce929d0e0e4736"
	traceparent = "00-" + traceID + "-00f067aa0ba902b7-01"
)

// TestEveryBridge runs one suite against each kind of source.
func TestEveryBridge(t *testing.T) {
	suite := map[string]func(*testing.T, *site, stream){
		"moves messages in order":            movesMessagesInOrder,
		"makes one job for one id":           makesOneJobForOneID,
		"sets unreadable messages aside":     setsUnreadableMessagesAside,
		"outlasts the database":              outlastsTheDatabase,
		"outlasts the broker":                outlastsTheBroker,
		"is slowed by a full queue":          isSlowedByAFullQueue,
		"repeats nothing after a stop":       repeatsNothingAfterAStop,
		"continues the trace in a message":   continuesTheTrace,
		"stops while the broker is silent":   stopsWhileTheBrokerIsSilent,
		"takes messages of the largest size": takesLargeMessages,
	}
	for _, kind := range kinds {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			broker := startBroker(t, kind)
			for name, test := range suite {
				t.Run(name, func(t *testing.T) {
					t.Parallel()
					test(t, newSite(t), newStream(t, kind, broker))
				})
			}
		})
	}
}

func movesMessagesInOrder(t *testing.T, s *site, in stream) {
	in.send(events(0, 1500)...)
	stop := s.bridge(bridge.Config{Source: in.source(t, in.url)})
	s.awaitJobs(1500)
	in.send(strconv.Quote(`{"n":1500}`)) // to an idle bridge, and encoded twice
	s.awaitJobs(1501)
	stop()
	s.wantEvents(1501)
	equal(t, "messages left", in.backlog(), 0)
	equal(t, "log", s.log.String(), "")
}

func makesOneJobForOneID(t *testing.T, s *site, in stream) {
	background(t, s.orch.Run)
	stop := s.bridge(bridge.Config{Source: in.source(t, in.url), IDField: "id"})
	in.send(`{"id":"a","n":0}`, `{"id":"a","n":-1}`)
	first := s.awaitJobs(1)[0]
	equal(t, "unique key", first.UniqueKey, in.name+":a")
	_, err := s.orch.Wait(t.Context(), first.ID)
	check(t, err)

	in.send(`{"id":"a","n":-2}`, `{"id":"b","n":1}`)
	s.awaitJobs(2)
	stop()
	s.wantEvents(2)
	equal(t, "added", s.counted("added"), 2)
	equal(t, "duplicates", s.counted("duplicate"), 2)
}

func setsUnreadableMessagesAside(t *testing.T, s *site, in stream) {
	bad := []string{
		"not JSON \xff\x00",
		"",
		`"{\"n\":\"quoted\"}"`,
		`{"id":{"nested":1}}`,
		`{"key":"bell \u0007"}`,
		`{"pad":"` + strings.Repeat("x", 1<<20) + `"}`,
		"panic",
		"unknown type",
	}
	var bodies []string
	for i, body := range bad {
		bodies = append(append(bodies, body), events(10*i, 10*i+10)...)
	}
	in.send(bodies...)
	stop := s.bridge(bridge.Config{Source: in.source(t, in.url), IDField: "id", NewRequest: func(m bridge.Message) (jobs.Request, error) {
		switch string(m.Body) {
		case "panic":
			panic("on purpose")
		case "unknown type":
			return jobs.Ref[event]("nobody-runs-this").New(event{}), nil
		}
		return mapEvent(m)
	}})
	s.awaitJobs(10 * len(bad))
	await(t, "the dead letters", func() bool { return len(in.deadLetters()) >= len(bad) })
	stop()

	s.wantEvents(10 * len(bad))
	if got := in.deadLetters(); !slices.Equal(got, bad) {
		t.Errorf("dead letters are %.40q", got)
	}
	equal(t, "messages left", in.backlog(), 0)
	equal(t, "counted", s.counted("dead"), len(bad))
	for _, reason := range []string{"invalid character", "nor a number", "control character", "too large", "on purpose", "nobody-runs-this"} {
		equal(t, "logged "+reason, strings.Contains(s.log.String(), reason), true)
	}
}

func outlastsTheDatabase(t *testing.T, s *site, in stream) {
	database := testserver.NewProxy(t, s.url)
	orch := s.connect(database.URL, eventJob)
	database.Refuse()
	in.send(events(0, 20)...)

	stop := s.bridgeInto(orch, bridge.Config{Source: in.source(t, in.url)})
	s.awaitLog("cannot add jobs")
	stop()
	await(t, "the messages to be in the broker", func() bool { return in.backlog() == 20 })

	failures := strings.Count(s.log.String(), "cannot add jobs")
	stop = s.bridgeInto(orch, bridge.Config{Source: in.source(t, in.url)})
	await(t, "further failures", func() bool { return strings.Count(s.log.String(), "cannot add jobs") > failures+1 })
	database.Resume()
	s.awaitJobs(20)
	stop()
	s.wantEvents(20)
	equal(t, "dead letters", len(in.deadLetters()), 0)
}

func outlastsTheBroker(t *testing.T, s *site, in stream) {
	network := testserver.NewProxy(t, in.url)
	network.Refuse()
	stop := s.bridge(bridge.Config{Source: in.source(t, network.URL), IDField: "id"})
	s.awaitLog("cannot read from the broker")
	network.Resume()
	in.send(events(0, 10)...)
	s.awaitJobs(10)
	network.Cut()
	in.send(events(10, 20)...)
	s.awaitJobs(20)
	stop()
	s.wantEvents(20)
	equal(t, "password in the log", strings.Contains(s.log.String(), "guest"), false)
}

func isSlowedByAFullQueue(t *testing.T, s *site, in stream) {
	s.limitQueue(7)
	in.send(events(0, 60)...)
	stop := s.bridge(bridge.Config{Source: in.source(t, in.url)})
	s.awaitJobs(7)
	stop()
	s.wantEvents(7)
	await(t, "the rest to be in the broker", func() bool { return in.backlog() == 53 })

	stop = s.bridge(bridge.Config{Source: in.source(t, in.url)})
	background(t, s.orch.Run)
	s.awaitJobs(60)
	stop()
	s.wantEvents(60)
	equal(t, "log", s.log.String(), "")
}

func repeatsNothingAfterAStop(t *testing.T, s *site, in stream) {
	const total = 3000
	in.send(events(0, total)...)
	for s.counted("added") < total {
		mapped := make(chan struct{}, 1)
		stop := s.bridge(bridge.Config{Source: in.source(t, in.url), NewRequest: func(m bridge.Message) (jobs.Request, error) {
			select {
			case mapped <- struct{}{}:
			default:
			}
			return mapEvent(m)
		}})
		await(t, "a commit to begin", func() bool { return len(mapped) > 0 })
		stop()
	}
	s.wantEvents(total)
	equal(t, "messages left", in.backlog(), 0)
}

func continuesTheTrace(t *testing.T, s *site, in stream) {
	in.send(fmt.Sprintf(`{"traceparent":%q}`, traceparent), `{"traceparent":"garbage"}`, `{}`)
	s.bridge(bridge.Config{Source: in.source(t, in.url)})
	for i, info := range s.awaitJobs(3) {
		equal(t, fmt.Sprint("job ", i, " is in the producer's trace"), info.TraceID == traceID, i == 0)
	}
}

func stopsWhileTheBrokerIsSilent(t *testing.T, s *site, in stream) {
	network := testserver.NewProxy(t, in.url)
	stop := s.bridge(bridge.Config{Source: in.source(t, network.URL)})
	in.send(events(0, 1)...)
	s.awaitJobs(1)
	network.Stall()
	stopped := make(chan struct{}, 1)
	go func() { stop(); stopped <- struct{}{} }()
	await(t, "the bridge to stop", func() bool { return len(stopped) > 0 })
}

func takesLargeMessages(t *testing.T, s *site, in stream) {
	const total = 10
	for n := range total {
		in.send(fmt.Sprintf(`{"n":%d,"pad":"%s"}`, n, strings.Repeat("x", 1<<20-20)))
	}
	stop := s.bridge(bridge.Config{Source: in.source(t, in.url)})
	await(t, "the jobs", func() bool { return s.counted("added") == total })
	stop()
	s.wantEvents(total)
}

func TestRunRefusesBadSettings(t *testing.T) {
	client := redisClient("redis://127.0.0.1:1") // never used
	defer client.Close()
	list := redisbridge.List{Client: client, Key: "k"}
	from := func(source bridge.Source) bridge.Config { return bridge.Config{Source: source, NewRequest: mapEvent} }
	for want, config := range map[string]bridge.Config{
		"needs a Source":     {NewRequest: mapEvent},
		"needs a NewRequest": {Source: list},
		"UniqueFor":          {Source: list, NewRequest: mapEvent, UniqueFor: -1},
		"client is missing":  from(redisbridge.SortedSet{Key: "k"}),
		"key is missing":     from(redisbridge.List{Client: client}),
		`not the "top"`:      from(redisbridge.List{Client: client, Key: "k", From: "top"}),
		"list of their own":  from(redisbridge.List{Client: client, Key: "k", DeadLetters: "k"}),
		"at least 1s":        from(redisbridge.List{Client: client, Key: "k", Lease: 10}),
		"must look like":     from(rabbitbridge.Queue{URL: "amqp://me:hunter2@127.0.0.1:port", Name: "q"}),
		"name is missing":    from(rabbitbridge.Queue{URL: "amqp://127.0.0.1:1"}),
		"prefetch is 70000":  from(rabbitbridge.Queue{URL: "amqp://127.0.0.1:1", Name: "q", Prefetch: 70000}),
	} {
		err := bridge.Run(t.Context(), nil, config)
		if !errors.Is(err, orchestrator.ErrInvalid) || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("got %v, want an invalid argument with %q", err, want)
		}
	}
}
