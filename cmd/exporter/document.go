package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// pastedSpace is one from a web page, where YAML would take it for a letter.
var pastedSpace = regexp.MustCompile(`(?m)^ *([\w.-]+:)?\x{A0}`)

// A document is a YAML file that was read strictly. It remembers the line of
// every key, so that whoever finds a fault later can still point at it.
type document struct {
	path     string
	lines    map[string]int // by key, such as reports.sales.source
	nodes    int
	problems []problem
}

type problem struct {
	line int
	text string
}

// readDocument fills a struct from a file. Fields are named by their yaml tags,
// and may be strings, numbers, booleans, durations, and structs, maps, slices
// and pointers of those. ${NAME} is replaced in all but those tagged "verbatim".
func readDocument[T any](path string, into *T) (*document, error) {
	text, err := readText(path)
	if err != nil {
		return nil, err
	}
	d := &document{path: path, lines: map[string]int{}}
	if at := pastedSpace.FindStringIndex(text); at != nil {
		return nil, fmt.Errorf("%s:%d: there is a no-break space in the indentation or after a key; retype it",
			path, 1+strings.Count(text[:at[0]], "\n"))
	}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for seen := false; ; {
		var root yaml.Node
		if err := decoder.Decode(&root); errors.Is(err, io.EOF) {
			return d, d.err()
		} else if err != nil {
			return nil, d.syntaxError(err, strings.Split(text, "\n"))
		}
		if len(root.Content) == 0 || isNull(root.Content[0]) {
			continue
		}
		if seen {
			return nil, fmt.Errorf("%s:%d: a second document starts here; remove the ---", path, root.Line)
		}
		seen = true
		d.decode("", root.Content[0], reflect.ValueOf(into).Elem(), false)
	}
}

func (d *document) syntaxError(err error, lines []string) error {
	bad, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return fmt.Errorf("%s: %w", d.path, err)
	}
	context := ""
	if start := bad.ContextMark.Line; start != 0 && start != bad.Mark.Line {
		context = fmt.Sprintf(" (%s from line %d)", bad.ContextMsg, start)
	}
	number := min(max(bad.Mark.Line, 1), len(lines))
	if line := strings.TrimLeft(lines[number-1], " "); strings.HasPrefix(line, "\t") {
		context = "; indent with spaces, not tabs"
	} else if strings.HasPrefix(line, "```") {
		context = "; remove the ``` lines"
	}
	return fmt.Errorf("%s:%d: this is not YAML: %s%s", d.path, number, bad.Message, context)
}

// failf records a fault at a key, or at its nearest parent if the file lacks it.
func (d *document) failf(key, format string, args ...any) {
	at := key
	for d.lines[at] == 0 && at != "" {
		at = at[:max(0, strings.LastIndexByte(at, '.'))]
	}
	text := fmt.Sprintf(format, args...)
	if key != "" {
		text = key + ": " + text
	}
	d.problems = append(d.problems, problem{max(d.lines[at], 1), text})
}

// check records err, if there is one, and reports whether there was none.
func (d *document) check(key string, err error) bool {
	if err != nil {
		d.failf(key, "%v", err)
	}
	return err == nil
}

// err returns the faults so far, a line each, in the order of the file.
func (d *document) err() error {
	slices.SortStableFunc(d.problems, func(a, b problem) int { return a.line - b.line })
	var errs []error
	for _, p := range d.problems {
		errs = append(errs, fmt.Errorf("%s:%d: %s", d.path, p.line, p.text))
	}
	return errors.Join(errs...)
}

// resolve reads a relative path from the file's folder.
func (d *document) resolve(path string) string {
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(d.path), path)
}

// inOrder returns the names in a section as the file lists them.
func inOrder[V any](d *document, key string, section map[string]V) []string {
	return slices.SortedFunc(maps.Keys(section), func(a, b string) int {
		return cmp.Or(d.lines[key+"."+a]-d.lines[key+"."+b], strings.Compare(a, b))
	})
}

// refer looks up the name that a key gives in another section.
func refer[V any](d *document, key, kind, name string, section map[string]V) (V, bool) {
	value, ok := section[name]
	known := slices.Collect(maps.Keys(section))
	if !ok && (name == "" || credentials.MatchString(name)) { // an address in place of a name may be a secret
		d.failf(key, "it must name a %s; %s", kind, suggest(name, known))
	} else if !ok {
		d.failf(key, "there is no %s %q; %s", kind, name, suggest(name, known))
	}
	return value, ok
}
