package main

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/orchestrator"
	"github.com/pawl/pawl/states"
)

// errorWidth is how much of an error fits in a list.
const errorWidth = 60

func (a *app) jobsCommand() *cobra.Command {
	cmd := group("jobs", "List, follow and steer jobs of any type")
	one := func(use, short string) *cobra.Command {
		return &cobra.Command{Use: use, Short: short, Args: cobra.ExactArgs(1), ValidArgsFunction: a.completing((*client).jobIDs)}
	}
	cmd.AddCommand(
		a.listJobsCommand(),
		a.clientCommand(one("show ID", "Show a job, why it is where it is, and its history"), showJob),
		a.clientCommand(one("watch ID", "Follow a job to its end; fail unless it finishes"), watchJob),
		a.signalCommand(),
	)
	cmd.AddCommand(a.steerCommands()...)
	return cmd
}

// group makes a command that only has others under it, and refuses a name that is none of them.
func group(name, short string) *cobra.Command {
	return &cobra.Command{Use: name, Short: short, Args: cobra.NoArgs, RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() }}
}

// jobFilter is the flags that select jobs.
type jobFilter struct {
	orchestrator.Filter
	labels []string
	dead   bool
}

func (a *app) addFilterFlags(cmd *cobra.Command) *jobFilter {
	f, flags := &jobFilter{}, cmd.Flags()
	flags.StringVar(&f.Type, "type", "", "only jobs of this `type`")
	flags.StringVar(&f.Queue, "queue", "", "only jobs in this `queue`")
	flags.StringVar((*string)(&f.Status), "status", "", "only jobs in this `state`")
	flags.StringVar((*string)(&f.Phase), "phase", "", "only jobs in this `phase`: scheduled, ready, running, waiting, blocked or done")
	flags.BoolVar(&f.dead, "dead", false, "only dead letters")
	flags.StringVar((*string)(&f.Reason), "reason", "", "only dead letters with this `reason`: retries, permanent, expired or crashed")
	flags.StringArrayVar(&f.labels, "label", nil, "only jobs with this label, as `key=value`; repeatable")
	flags.StringVar(&f.UniqueKey, "unique-key", "", "only jobs with this unique `key`")
	flags.StringVar(&f.OrderKey, "order-key", "", "only jobs with this order `key`")
	flags.StringVar(&f.Parent, "parent", "", "only the children of the job with this `id`")
	flags.StringVar(&f.Schedule, "schedule", "", "only the jobs that the schedule of this `name` added")
	cmd.MarkFlagsMutuallyExclusive("dead", "status")
	cmd.MarkFlagsMutuallyExclusive("dead", "phase")
	words := func(list string) cobra.CompletionFunc {
		return cobra.FixedCompletions(strings.Fields(list), cobra.ShellCompDirectiveNoFileComp)
	}
	for flag, complete := range map[string]cobra.CompletionFunc{
		"type": a.completing((*client).typeNames), "queue": a.completing((*client).queueNames), "status": a.completing((*client).stateNames),
		"schedule": a.completing((*client).scheduleNames),
		"phase":    words("scheduled ready running waiting blocked done"), "reason": words("retries permanent expired crashed"),
	} {
		cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, complete))
	}
	return f
}

func (f *jobFilter) resolve() (orchestrator.Filter, error) {
	filter := f.Filter
	if f.dead {
		filter.Status, filter.Phase = states.Failed, jobs.Done
	}
	for _, label := range f.labels {
		key, value, ok := strings.Cut(label, "=")
		if _, twice := filter.Labels[key]; !ok || twice {
			return filter, misuse(fmt.Errorf("--label %q must be key=value, with each key given once", label))
		}
		if filter.Labels == nil {
			filter.Labels = map[string]string{}
		}
		filter.Labels[key] = value
	}
	return filter, nil
}

func (a *app) listJobsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "list", Short: "List jobs, newest first", Args: cobra.NoArgs,
		Example: "  exporter jobs list --dead\n  exporter jobs list --label report=sales --json",
	}
	flags := a.addFilterFlags(cmd)
	cmd.Flags().IntVar(&flags.Limit, "limit", 50, "the `number` of jobs to list, up to 1000")
	cmd.Flags().StringVar(&flags.Cursor, "cursor", "", "list the jobs older than the one with this `id`")
	return a.clientCommand(cmd, func(ctx context.Context, c *client, _ []string) error {
		filter, err := flags.resolve()
		if err != nil {
			return err
		}
		page, err := c.orch.List(ctx, filter)
		if err != nil {
			return err
		}
		if page.Next != "" {
			defer fmt.Fprintf(c.stderr, "There are more: add --cursor %s\n", page.Next)
		}
		if c.asJSON {
			return printJSON(c.stdout, append([]jobs.Info{}, page.Jobs...))
		}
		if len(page.Jobs) == 0 {
			fmt.Fprintln(c.stderr, "No job matches.")
			return nil
		}
		rows := table{{"ID", "TYPE", "QUEUE", "STATUS", "PHASE", "ADDED", "ERROR"}}
		for _, job := range page.Jobs {
			if text := []rune(job.Error); len(text) > errorWidth {
				job.Error = string(text[:errorWidth-1]) + "…"
			}
			rows.add(job.ID, job.Type, job.Queue, string(job.Status), string(job.Phase), timeCell(job.CreatedAt), job.Error)
		}
		return rows.print(c.stdout)
	})
}

type jobReport struct {
	jobs.Info
	Explanation orchestrator.Explanation `json:"explanation"`
	History     []jobs.Transition        `json:"history"`
}

func showJob(ctx context.Context, c *client, args []string) error {
	job, err := c.orch.Get(ctx, args[0])
	if err != nil {
		return err
	}
	why, err := c.orch.Explain(ctx, job.ID)
	if err != nil {
		return err
	}
	history, err := c.orch.History(ctx, job.ID)
	if err != nil {
		return err
	}
	if c.asJSON {
		return printJSON(c.stdout, jobReport{job, why, append([]jobs.Transition{}, history...)})
	}
	labels := namesOf(slices.Sorted(maps.Keys(job.Labels)), func(key string) string { return key + "=" + job.Labels[key] })
	facts := slices.DeleteFunc(table{
		{"id", job.ID}, {"type", job.Type}, {"queue", job.Queue}, {"status", string(job.Status)}, {"phase", string(job.Phase)},
		{"why", why.Text}, {"error", job.Error}, {"progress", progressOf(job)}, {"accepts", accepted(why)},
		{"retries", fmt.Sprint(job.Retries)}, {"added", timeCell(job.CreatedAt)}, {"ended", timeCell(job.EndedAt)},
		{"labels", strings.Join(labels, " ")}, {"unique key", job.UniqueKey}, {"order key", job.OrderKey},
		{"parent", job.Parent}, {"schedule", job.Schedule}, {"trace", job.TraceID},
	}, func(row []string) bool { return row[1] == "" })
	if err := facts.print(c.stdout); err != nil {
		return err
	}
	fmt.Fprintln(c.stdout, "\ndata")
	if err := printJSON(c.stdout, job.Data); err != nil || len(history) == 0 {
		return err
	}
	fmt.Fprintln(c.stdout)
	rows := table{{"AT", "EVENT", "FROM", "TO", "ATTEMPT", "TOOK", "BY", "DETAIL"}}
	for _, t := range history {
		rows.add(timeCell(t.At), string(t.Cause), string(t.From), string(t.To), orNone(t.Attempt),
			orNone(t.Duration.Round(100*time.Microsecond)), cmp.Or(t.Actor, t.Node, "-"), cmp.Or(t.Error, t.Detail))
	}
	return rows.print(c.stdout)
}

func accepted(why orchestrator.Explanation) string {
	calls := namesOf(why.Signals, func(name string) string { return "signal " + name })
	for call, can := range map[string]bool{"cancel": why.CanCancel, "retry": why.CanRetry, "reschedule": why.CanReschedule, "delete": why.CanDelete} {
		if can {
			calls = append(calls, call)
		}
	}
	slices.Sort(calls)
	return strings.Join(calls, ", ")
}

func progressOf(job jobs.Info) string {
	switch p := job.Progress; {
	case job.Ended() || p == jobs.Progress{}:
		return ""
	case p.Total > 0:
		return fmt.Sprintf("%d of %d", p.Done, p.Total)
	default:
		return fmt.Sprint(p.Done)
	}
}

func watchJob(ctx context.Context, c *client, args []string) error {
	var last jobs.Info
	var shown string
	for job, err := range c.orch.Watch(ctx, args[0]) {
		if err != nil {
			return cmp.Or(context.Cause(ctx), err)
		}
		last = job
		line := oneLine(progressOf(job))
		if job.Status == states.Failed {
			line = oneLine(job.Error)
		}
		line = strings.TrimSpace(fmt.Sprintf("%-10s %-9s %s", job.Status, job.Phase, line))
		if c.asJSON {
			err = printJSON(c.stdout, job)
		} else if line != shown {
			_, err = fmt.Fprintln(c.stdout, timeCell(job.UpdatedAt), line)
		}
		if shown = line; err != nil {
			return err
		}
	}
	if last.Status != states.Finished {
		return fmt.Errorf("job %s ended as %s", last.ID, last.Status)
	}
	return nil
}

func (c *client) jobIDs(ctx context.Context) ([]string, error) {
	page, err := c.orch.List(ctx, orchestrator.Filter{})
	return namesOf(page.Jobs, func(job jobs.Info) string { return job.ID + "\t" + oneLine(job.Type+" "+string(job.Status)) }), err
}
