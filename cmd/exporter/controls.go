package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/pawl/pawl/orchestrator"
)

// A control is something that can be done to a queue or a schedule by its name.
type control struct {
	verb, past, short string
	act               func(*orchestrator.Orchestrator, context.Context, string) error
}

// controlled is what a control prints for a script.
type controlled struct {
	Name string `json:"name"`
}

// listWithControls makes a command that lists things, with "list" and the controls under it.
func (a *app) listWithControls(noun, short string, list clientFunc, names func(*client, context.Context) ([]string, error), controls ...control) *cobra.Command {
	cmd := a.clientCommand(&cobra.Command{Use: noun + "s", Short: short, Args: cobra.NoArgs}, list)
	cmd.AddCommand(a.clientCommand(&cobra.Command{Use: "list", Short: "List the " + noun + "s", Args: cobra.NoArgs}, list))
	for _, control := range controls {
		cmd.AddCommand(a.clientCommand(&cobra.Command{
			Use: control.verb + " NAME", Short: control.short, Args: cobra.ExactArgs(1), ValidArgsFunction: a.completing(names),
		}, func(ctx context.Context, c *client, args []string) error {
			// Pausing a misspelt queue would make one, and leave the real one running.
			known, err := names(c, ctx)
			if err != nil {
				return err
			} else if !slices.Contains(known, args[0]) {
				return fmt.Errorf("there is no %s %q; %s", noun, args[0], suggest(args[0], known))
			}
			if err := control.act(c.orch, ctx, args[0]); err != nil {
				return err
			}
			return done(c, controlled{args[0]}, "%s %s %s", control.past, noun, args[0])
		}))
	}
	return cmd
}
