package main

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/pawl/pawl/orchestrator"
)

func (a *app) schedulesCommand() *cobra.Command {
	type orch = orchestrator.Orchestrator
	cmd := a.listWithControls("schedule", "List, pause and run schedules", listSchedules, (*client).scheduleNames,
		control{"pause", "paused", "Stop a schedule's ticks", (*orch).PauseSchedule},
		control{"resume", "resumed", "Let a paused schedule go on from its next tick", (*orch).ResumeSchedule},
		control{"delete", "deleted", "Delete a schedule, and keep its jobs", (*orch).DeleteSchedule})
	cmd.AddCommand(a.clientCommand(&cobra.Command{
		Use: "run NAME", Short: "Add a schedule's job now, and print its id", Args: cobra.ExactArgs(1),
		ValidArgsFunction: a.completing((*client).scheduleNames),
	}, func(ctx context.Context, c *client, args []string) error {
		job, err := c.orch.RunSchedule(ctx, args[0])
		if err != nil {
			return err
		}
		return done(c, job, "%s", job.ID)
	}))
	return cmd
}

func listSchedules(ctx context.Context, c *client, _ []string) error {
	schedules, err := c.orch.Schedules(ctx)
	if err != nil {
		return err
	}
	if c.asJSON {
		return printJSON(c.stdout, append([]orchestrator.ScheduleInfo{}, schedules...))
	}
	rows := table{{"SCHEDULE", "TYPE", "WHEN", "PAUSED", "NEXT", "LAST JOB"}}
	for _, s := range schedules {
		when, next := "every "+s.Every.String(), "-"
		if s.Cron != "" {
			when = s.Cron + " " + cmp.Or(s.Zone, "UTC")
		}
		if len(s.Next) > 0 {
			next = timeCell(s.Next[0])
		}
		rows.add(s.Name, s.Type, when, yesOrNo(s.Paused), next, orNone(s.LastJob))
	}
	return rows.print(c.stdout)
}

func (c *client) scheduleNames(ctx context.Context) ([]string, error) {
	schedules, err := c.orch.Schedules(ctx)
	return namesOf(schedules, func(s orchestrator.ScheduleInfo) string { return s.Name }), err
}
