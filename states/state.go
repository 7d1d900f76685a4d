// Package states names the states of a job and holds the graph that says which
// moves between them are legal. It does no I/O and reads no clock.
//
// Most programs use only [State] and its constants. Package jobs builds a [Graph]
// from a table of handlers; a program reads one to draw it, with [Graph.Mermaid],
// [Graph.DOT] or its own code over [Graph.States] and [Graph.Edges].
package states

import (
	"fmt"
	"unicode"
	"unicode/utf8"
)

// State is a place in a job's graph. Any name of 1 to 64 letters, digits, '_',
// '-' and '.' will do, in any script.
type State string

// The built-in states. Every job starts in Pending and ends in Finished, Failed
// or Canceled. The other three are names for an export-like pipeline and have no
// meaning of their own.
const (
	Pending  State = "PENDING"
	Loaded   State = "LOADED"
	Uploaded State = "UPLOADED"
	Notified State = "NOTIFIED"
	Finished State = "FINISHED"
	Failed   State = "FAILED"
	Canceled State = "CANCELED"
)

// IsEnd reports whether s is Finished, Failed or Canceled. A job also rests in
// Failed between two attempts, so its phase, not its state, says that it has ended.
func (s State) IsEnd() bool { return s == Finished || s == Failed || s == Canceled }

const maxName = 64

// checkName keeps the names of states and signals to what every diagram, label
// and terminal can show as it is.
func checkName(name string) error {
	if n := utf8.RuneCountInString(name); n == 0 || n > maxName {
		return fmt.Errorf("the name has %d characters, and must have 1 to %d", n, maxName)
	}
	for _, r := range name {
		if !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && r != '_' && r != '-' && r != '.' {
			return fmt.Errorf("the name holds %q; use letters, digits, '_', '-' and '.'", r)
		}
	}
	return nil
}
