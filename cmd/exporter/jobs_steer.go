package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"time"

	"github.com/spf13/cobra"

	"github.com/pawl/pawl/orchestrator"
)

// A steering is something that can be done to one job, or to all that match.
type steering struct {
	verb, past, short string
	one               func(*orchestrator.Orchestrator, context.Context, string) error
	all               func(*orchestrator.Orchestrator, context.Context, orchestrator.Filter) (int, error)
}

// steered is what the commands that act on jobs print for a script.
type steered struct {
	Jobs int `json:"jobs"`
}

func (a *app) steerCommands() (commands []*cobra.Command) {
	type orch = orchestrator.Orchestrator
	for _, s := range []steering{
		{"cancel", "canceled", "Cancel jobs and their children, or discard dead letters", (*orch).Cancel, (*orch).CancelAll},
		{"retry", "retried", "Resume dead letters, or end a backoff", (*orch).Retry, (*orch).RetryAll},
		{"delete", "deleted", "Delete ended jobs and their history", (*orch).Delete, (*orch).DeleteAll},
	} {
		commands = append(commands, a.steerCommand(s))
	}
	return append(commands, a.rescheduleCommand())
}

func (a *app) steerCommand(s steering) *cobra.Command {
	cmd := &cobra.Command{
		Use: s.verb + " ID... | --all FILTERS", Short: s.short, ValidArgsFunction: a.completing((*client).jobIDs),
		Example: fmt.Sprintf("  exporter jobs %s --all --dead --label report=sales", s.verb),
	}
	flags := a.addFilterFlags(cmd)
	all := cmd.Flags().Bool("all", false, "act on every job that matches the filters, of which there must be one")
	cmd.Args = func(_ *cobra.Command, ids []string) error {
		if filtered := !reflect.ValueOf(*flags).IsZero(); *all != filtered || *all == (len(ids) > 0) {
			return errors.New("give the ids of jobs, or --all and at least one filter")
		}
		return nil
	}
	return a.clientCommand(cmd, func(ctx context.Context, c *client, ids []string) error {
		var n int
		var faults []error
		if *all {
			filter, err := flags.resolve()
			if err != nil {
				return err
			}
			n, err = s.all(c.orch, ctx, filter)
			faults = append(faults, err)
		}
		for _, id := range ids {
			if err := s.one(c.orch, ctx, id); err != nil {
				faults = append(faults, err)
			} else {
				n++
			}
		}
		noun := "jobs"
		if err := errors.Join(faults...); err != nil && n == 0 {
			return err
		} else if n == 1 {
			noun = "job"
		}
		return errors.Join(append(faults, done(c, steered{n}, "%s %d %s", s.past, n, noun))...)
	})
}

func (a *app) signalCommand() *cobra.Command {
	return a.clientCommand(&cobra.Command{
		Use: "signal ID NAME [JSON]", Short: "Send a job a signal, with an optional payload", Args: cobra.RangeArgs(2, 3),
		Example: `  exporter jobs signal "$id" paid '{"amount": 12}'`,
		ValidArgsFunction: func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
			return a.completing(func(c *client, ctx context.Context) ([]string, error) {
				if len(args) == 0 {
					return c.jobIDs(ctx)
				}
				why, err := c.orch.Explain(ctx, args[0])
				return why.Signals, err
			})(cmd, args, typed)
		},
	}, func(ctx context.Context, c *client, args []string) error {
		payload := json.RawMessage(append(args, "null")[2])
		if !json.Valid(payload) {
			return misuse(errors.New(`the payload must be JSON, such as '{"amount": 12}' or '"text"'`))
		}
		if err := c.orch.Signal(ctx, args[0], args[1], payload); err != nil {
			return err
		}
		return done(c, steered{1}, "sent %s", args[1])
	})
}

func (a *app) rescheduleCommand() *cobra.Command {
	var delay duration
	cmd := &cobra.Command{
		Use: "reschedule ID", Short: "Make a delayed job due now, or after another delay", Args: cobra.ExactArgs(1),
		ValidArgsFunction: a.completing((*client).jobIDs),
	}
	cmd.Flags().Var(&delay, "delay", "the new delay, such as 30s, 10m, 1h or 2d")
	return a.clientCommand(cmd, func(ctx context.Context, c *client, args []string) error {
		var at time.Time // now, by the store's clock
		if delay > 0 {
			at = time.Now().Add(time.Duration(delay))
		}
		if err := c.orch.Reschedule(ctx, args[0], at); err != nil {
			return err
		}
		return done(c, steered{1}, "rescheduled 1 job")
	})
}
