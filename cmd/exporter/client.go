package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/user"
	"time"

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

// done says what a command has changed, or prints value for a script.
func done[T any](c *client, value T, format string, args ...any) error {
	if c.asJSON {
		return printJSON(c.stdout, value)
	}
	_, err := fmt.Fprintln(c.stdout, printable(fmt.Sprintf(format, args...)))
	return err
}
