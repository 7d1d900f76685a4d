package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/user"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/pawl/pawl/orchestrator"
)

const completionTimeout = 2 * time.Second

// A client is what the commands that look at a store and steer it have to hand. It
// has no job types of its own: it goes by the graphs in the store.
type client struct {
	*app
	orch   *orchestrator.Orchestrator
	asJSON bool
}

type clientFunc func(ctx context.Context, c *client, args []string) error

// clientCommand completes cmd with --json and a body that is given a client.
func (a *app) clientCommand(cmd *cobra.Command, run clientFunc) *cobra.Command {
	asJSON := cmd.Flags().Bool("json", false, "print JSON")
	if cmd.ValidArgsFunction == nil {
		cmd.ValidArgsFunction = cobra.NoFileCompletions
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		err := a.withClient(cmd.Context(), func(ctx context.Context, c *client) error {
			c.asJSON = *asJSON
			return run(ctx, c, args)
		})
		if errors.Is(err, orchestrator.ErrInvalid) {
			return misuse(err)
		}
		return err
	}
	return cmd
}

// withClient neither makes a store nor migrates one: a wrong --db should be an error.
func (a *app) withClient(ctx context.Context, use func(context.Context, *client) error) error {
	db, err := a.jobStore()
	if err != nil {
		return err
	}
	if _, err := os.Stat(db.address); db.kind == "sqlite" && errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no job store at %s; name one with --db or EXPORTER_DB", db.address)
	}
	store, err := a.openStore(ctx)
	if err != nil {
		return err
	}
	defer store.Close()
	orch, err := orchestrator.New(store, orchestrator.Config{Logger: a.log})
	if err != nil {
		return err
	}
	actor := "command line"
	if who, err := user.Current(); err == nil {
		actor = who.Username + " (command line)"
	}
	return use(orchestrator.WithActor(ctx, actor), &client{app: a, orch: orch})
}

// completing offers names from the store, and none if it cannot be read.
func (a *app) completing(names func(*client, context.Context) ([]string, error)) cobra.CompletionFunc {
	return func(cmd *cobra.Command, _ []string, _ string) (found []string, _ cobra.ShellCompDirective) {
		ctx, cancel := context.WithTimeout(cmd.Context(), completionTimeout)
		defer cancel()
		_ = a.withClient(ctx, func(ctx context.Context, c *client) (err error) {
			found, err = names(c, ctx)
			return err
		})
		return found, cobra.ShellCompDirectiveNoFileComp
	}
}

func namesOf[T any](things []T, name func(T) string) []string {
	names := make([]string, len(things))
	for i, thing := range things {
		names[i] = name(thing)
	}
	return names
}

// printJSON writes one line. JSON leaves alone some characters that a terminal
// obeys, so those are escaped too.
func printJSON[T any](w io.Writer, value T) error {
	var raw, safe bytes.Buffer
	encoder := json.NewEncoder(&raw)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	for _, r := range raw.String() {
		if r != '\n' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			fmt.Fprintf(&safe, `\u%04x`, r)
		} else {
			safe.WriteRune(r)
		}
	}
	_, err := safe.WriteTo(w)
	return err
}

// A table is rows of cells. Each cell is printed as text, on one line.
type table [][]string

func (t *table) add(cells ...string) { *t = append(*t, cells) }

func (t table) print(w io.Writer) error {
	var aligned, out strings.Builder
	columns := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	for _, row := range t {
		fmt.Fprintln(columns, strings.Join(namesOf(row, oneLine), "\t"))
	}
	if err := columns.Flush(); err != nil {
		return err
	}
	for line := range strings.Lines(aligned.String()) {
		out.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// done says what a command has changed, or prints value for a script.
func done[T any](c *client, value T, format string, args ...any) error {
	if c.asJSON {
		return printJSON(c.stdout, value)
	}
	_, err := fmt.Fprintln(c.stdout, printable(fmt.Sprintf(format, args...)))
	return err
}

func timeCell(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format(time.RFC3339)
}

// orNone writes a setting whose zero is no limit.
func orNone[T comparable](value T) string {
	if value == *new(T) {
		return "-"
	}
	return fmt.Sprint(value)
}
