package bridge_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/orchestrator"
	"github.com/pawl/pawl/orchestrator/bridge"
	"github.com/pawl/pawl/persistence/postgres"
)

// TestCrashesLoseAndRepeatNothing kills a bridge process again and again, and
// restarts the broker under it, at the two worst moments: with a batch taken
// and not committed, and with one committed and not acknowledged.
func TestCrashesLoseAndRepeatNothing(t *testing.T) {
	const total = 20_000
	for _, kind := range kinds {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			broker := startBroker(t, kind)
			s, in := newSite(t), newStream(t, kind, broker)
			in.send(events(0, total)...)

			for round := range 8 {
				n := startNode(t, s, in)
				n.runUntil([]string{taken, committed}[round%2], 2)
				switch round {
				case 2, 6:
					n.resume() // so that the kill races with the commit
				case 3:
					broker.Restart()
					n.runUntil(committed, 2)
				case 5:
					broker.Kill()
					broker.Start()
					n.runUntil(taken, 2)
				}
				n.kill()
			}
			if done := len(s.jobs()); done == 0 || done == total {
				t.Fatalf("%d jobs after the crashes, which should all have come midway", done)
			}

			stop := s.bridge(bridge.Config{Source: in.source(t, in.url), IDField: "id"})
			await(t, "the broker to hand out everything", func() bool { return in.backlog() == 0 })
			s.awaitJobs(total)
			stop()
			s.wantEvents(total)
			equal(t, "dead letters", len(in.deadLetters()), 0)
			if s.counted("duplicate") == 0 {
				t.Error("nothing was delivered twice, so the ids were not put to the test")
			}
		})
	}
}

// A node reports these moments on its output, and waits for a line to go on.
const (
	nodeCommand = "node"
	taken       = "taken"
	committed   = "committed"
)

type node struct {
	t       *testing.T
	cmd     *exec.Cmd
	in      io.Writer
	moments *bufio.Scanner
	paused  bool
}

func startNode(t *testing.T, s *site, in stream) *node {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	t.Cleanup(cancel)
	n := &node{t: t, cmd: exec.CommandContext(ctx, os.Args[0], nodeCommand, s.url, in.kind, in.url, in.name)}
	n.cmd.Stderr = &s.log
	out, err := n.cmd.StdoutPipe()
	check(t, err)
	n.moments = bufio.NewScanner(out)
	n.in, err = n.cmd.StdinPipe()
	check(t, err)
	check(t, n.cmd.Start())
	return n
}

// runUntil leaves the node paused at its given arrival at a moment.
func (n *node) runUntil(moment string, times int) {
	n.t.Helper()
	for times > 0 {
		n.resume()
		if n.paused = n.moments.Scan(); !n.paused {
			n.t.Fatal("the node ended by itself")
		}
		if n.moments.Text() == moment {
			times--
		}
	}
}

func (n *node) resume() {
	if n.paused {
		fmt.Fprintln(n.in)
	}
}

func (n *node) kill() {
	check(n.t, n.cmd.Process.Kill())
	_ = n.cmd.Wait()
}

func runNode(databaseURL, kind, brokerURL, name string) {
	ctx := context.Background()
	store, err := postgres.Open(ctx, databaseURL)
	if err != nil {
		log.Fatal(err)
	}
	orch, err := orchestrator.New(store, orchestrator.Config{Types: []jobs.Definition{eventJob}})
	if err != nil {
		log.Fatal(err)
	}
	source, _ := newSource(kind, brokerURL, name, time.Second)
	log.Fatal(bridge.Run(ctx, orch, bridge.Config{Source: pausing{source}, NewRequest: mapEvent, IDField: "id"}))
}

// pausing stops around each commit until the test says to go on.
type pausing struct{ bridge.Source }

func (p pausing) Consume(ctx context.Context, accept bridge.Accept) error {
	pause := func(moment string) {
		fmt.Println(moment)
		if _, err := os.Stdin.Read(make([]byte, 1)); err != nil {
			log.Fatal(err) // the test has gone
		}
	}
	return p.Source.Consume(ctx, func(ctx context.Context, batch []bridge.Message) []error {
		pause(taken)
		defer pause(committed)
		return accept(ctx, batch)
	})
}
