package fault

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// The ledger has two halves. Handlers insert into this table through OnCommit. It
// has no constraint, so that a second commit shows as a second row.
const createCommits = `CREATE TABLE commits (job text NOT NULL, token text NOT NULL)`

// The other half is a file for each process, which is outside any transaction and
// outlives the process. A record is a line of it, with one field set.
type record struct {
	Begin *begin `json:",omitempty"`
	End   *end   `json:",omitempty"`
	Told  *told  `json:",omitempty"`
}

// instant is microseconds on the machine's clock, which nodes and database share.
type instant int64

func now() instant { return instant(time.Now().UnixMicro()) }

func (i instant) add(d time.Duration) instant { return i + instant(d.Microseconds()) }
func (i instant) sub(j instant) time.Duration { return time.Duration(i-j) * time.Microsecond }

// begin is written first thing in a handler.
type begin struct {
	Token       string // names this run of the handler
	Node        string
	Job, State  string
	Visit       string // the idempotency key
	Attempt     int
	Began       instant
	Saw         []string // the trail in the data that it was given
	Checkpoints int
}

// end is written last thing in a handler.
type end struct {
	Token     string
	Ended     instant
	Succeeded bool
	Stopped   bool   // its context had ended
	Snooze    string // how long it asked for
	Saved     int    // the checkpoint that it was told is durable
	Probed    bool
	Stored    []string // the trail that another connection found in the store
}

// told is a transition that the node's observer was told has been committed.
type told struct {
	Job             string
	At              instant
	Cause, From, To string
}

// ledger is a process's file. A node that cannot write to it dies.
type ledger struct{ file *os.File }

func openLedger(dir, node string) (ledger, error) {
	file, err := os.OpenFile(filepath.Join(dir, node+".ledger"), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	return ledger{file}, err
}

func (l ledger) write(r record) {
	if err := json.NewEncoder(l.file).Encode(r); err != nil {
		fmt.Fprintln(os.Stderr, "write the ledger:", err)
		os.Exit(1)
	}
}

// attempt is one run of a handler. Ended is 0 if it has not returned.
type attempt struct {
	begin
	end
}

func (a *attempt) String() string { return a.begin.Token }

// readLedgers reads the files of all processes, which may still be writing.
func readLedgers(dir string) (attempts []*attempt, transitions []told, err error) {
	paths, err := filepath.Glob(filepath.Join(dir, "*.ledger"))
	if err != nil {
		return nil, nil, err
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, nil, err
		}
		open := map[string]*attempt{}
		for line := range bytes.Lines(text[:bytes.LastIndexByte(text, '\n')+1]) { // a kill may tear the last line
			var r record
			switch err := json.Unmarshal(line, &r); {
			case err != nil:
				return nil, nil, fmt.Errorf("%s: %w", path, err)
			case r.Begin != nil:
				open[r.Begin.Token] = &attempt{begin: *r.Begin}
				attempts = append(attempts, open[r.Begin.Token])
			case r.End != nil:
				open[r.End.Token].end = *r.End
			default:
				transitions = append(transitions, *r.Told)
			}
		}
	}
	return attempts, transitions, nil
}
