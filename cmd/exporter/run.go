package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/jobs/export"
	"github.com/pawl/pawl/orchestrator"
	"github.com/pawl/pawl/states"
)

const (
	// runType keeps these jobs from serve, which could not do them: their source
	// and destination are known only to the command that added them.
	runType = "export-once"
	// cancelTimeout is how long Ctrl-C waits for the clean-up.
	cancelTimeout = 30 * time.Second
)

func (a *app) runCommand() *cobra.Command {
	var options runOptions
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "run --source URL_OR_SQLITE_FILE --query SQL --out FILE",
		Short: "Export one query to one file",
		Long: `Export one query to one file, in the format that its extension says:
.csv, .tsv or .jsonl (each also with .gz or .zst), .xlsx or .parquet.

If the command is killed, run it again and it goes on where it was.
Ctrl-C cancels the export and cleans up.`,
		Example: `  exporter run --source shop.db --query 'SELECT * FROM orders' --out orders.csv
  exporter run --source postgres://reader@db/shop --query-file sales.sql --param since:date=2026-01-01 \
      --out 's3://reports/sales-{date}.parquet' --webhook https://example.com/hook`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			result, err := a.exportOnce(cmd.Context(), options)
			if err != nil {
				return err
			}
			return result.print(a.stdout, asJSON)
		},
	}
	options.addFlags(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the result as JSON")
	return cmd
}

// exportOnce adds the job that the options describe, or finds the one that an
// earlier command left, and runs it to its end.
func (a *app) exportOnce(ctx context.Context, options runOptions) (result, error) {
	once, err := options.resolve()
	if err != nil {
		return result{}, misuse(err)
	}
	spool, err := a.spoolDir(options.spool)
	if err != nil {
		return result{}, err
	}
	// Someone is waiting, so this gives up sooner than the service does.
	exporter, err := export.New(export.Config{
		TypeName: runType, Reports: []export.Report{once.report}, Channels: once.channels, Spool: spool,
		Retry: jobs.Retry{Attempts: 8, Initial: 500 * time.Millisecond, Max: 15 * time.Second},
		StateRetry: map[states.State]jobs.Retry{
			states.Pending: {Attempts: 3}, export.Failing: {Attempts: 3}, export.Canceling: {Attempts: 3},
		},
	})
	if err != nil {
		return result{}, misuse(err)
	}
	queue := "once-" + once.key
	request, err := exporter.Request(once.order, jobs.Queue(queue), jobs.Unique(once.key))
	if err != nil {
		return result{}, misuse(err)
	}

	orch, done, err := a.openOrchestrator(ctx, orchestrator.Config{
		Types: []jobs.Definition{exporter.Type()}, Queues: []string{queue}, Workers: 1, Grace: -1,
	})
	if err != nil {
		return result{}, err
	}
	defer done()
	job, err := orch.Add(ctx, request)
	if err != nil {
		return result{}, err
	}
	a.sweep(ctx, exporter, orch)
	if job, err = a.runToEnd(ctx, orch, job); err != nil {
		return result{}, err
	}
	// It fails only if the same command has been started again meanwhile.
	_ = orch.DeleteQueue(context.WithoutCancel(ctx), queue)
	return resultOf(ctx, exporter, job)
}

// runToEnd runs the orchestrator for as long as the job lives.
func (a *app) runToEnd(ctx context.Context, orch *orchestrator.Orchestrator, job jobs.Info) (jobs.Info, error) {
	// The runner outlives Ctrl-C, to clean up after the cancel.
	running, stop := context.WithCancelCause(context.WithoutCancel(ctx))
	stopped := make(chan struct{})
	view := newView(a.stderr, orch)
	if err := view.begin(ctx, job); err != nil {
		stop(nil)
		return job, err
	}
	go func() {
		defer close(stopped)
		stop(orch.Run(running))
	}()
	defer func() { stop(nil); <-stopped }()

	defer context.AfterFunc(ctx, func() {
		if !errors.Is(context.Cause(ctx), errInterrupted) {
			stop(fmt.Errorf("stopped; the same command continues job %s", job.ID))
			return
		}
		time.AfterFunc(cancelTimeout, func() { stop(errInterrupted) })
		if err := orch.Cancel(running, job.ID); err != nil && !errors.Is(err, orchestrator.ErrEnded) {
			stop(err)
		}
	})()
	return view.follow(running, job.ID)
}
