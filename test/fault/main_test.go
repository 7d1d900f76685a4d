// Package fault tests Pawl's guarantees with real processes. The test binary starts
// copies of itself as nodes, and kills them, freezes them and breaks their connections.
//
// Handlers write down what they do in a ledger, and the client what it was told.
// Afterwards a checker compares both with the store's tables. It reads those with
// plain SQL and has its own copy of the graphs, so it shares no code with the engine.
package fault

import (
	"flag"
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/pawl/pawl/internal/testserver"
)

var (
	seed = flag.Uint64("fault.seed", 1, "seeds the jobs and the schedule of faults")
	long = flag.Duration("fault.long", 0, "keeps adding jobs and injecting faults for this long")
	keep = flag.String("fault.keep", "", "a folder in which to leave the nodes' logs and ledgers")
)

func TestMain(m *testing.M) {
	if settings := os.Getenv(nodeVariable); settings != "" {
		if err := runNode(settings); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		return
	}
	// The crash tests mostly wait, so more run at once than there are cores, unless a flag says otherwise.
	_ = flag.Set("test.parallel", "4")
	os.Exit(testserver.Main(m))
}

// patience bounds every wait. It is generous because machines get busy.
const patience = 2 * time.Minute

// within polls until done holds, and reports whether that took less than limit.
func within(limit time.Duration, done func() bool) bool {
	for deadline := time.Now().Add(limit); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	if !within(patience, done) {
		t.Fatalf("gave up waiting until %s", what)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
