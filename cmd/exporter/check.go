package main

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/pawl/pawl/jobs/export"
	"github.com/pawl/pawl/jobs/export/destination/dir"
)

const checkTimeout = 20 * time.Second

// A check is one connection that the check command tries.
type check struct {
	key string
	export.Checker
}

type checkFunc func(context.Context) error

func (f checkFunc) Check(ctx context.Context) error { return f(ctx) }

func (a *app) checkCommand() *cobra.Command {
	var path string
	var offline bool
	cmd := &cobra.Command{
		Use:   "check",
		Short: "Validate the configuration and try each connection",
		Long:  "Validate the configuration and try each connection. No report is run and no notice is sent.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			setup, err := a.loadSetup(path)
			if err != nil {
				return err
			}
			fmt.Fprintf(a.stdout, "ok      %s\n", printable(setup.doc.path))
			if offline {
				return nil
			}
			return a.runChecks(cmd.Context(), append(setup.checks, check{"job store", checkFunc(a.checkStore)}))
		},
	}
	addConfigFlag(cmd, &path)
	cmd.Flags().BoolVar(&offline, "offline", false, "validate the file and connect to nothing")
	return cmd
}

func (a *app) checkStore(ctx context.Context) error {
	store, err := a.openStore(ctx)
	if err != nil {
		return err
	}
	defer store.Close()
	return store.DB().PingContext(ctx)
}

// spoolCheck tries the spool as if it were a destination.
func spoolCheck(path string) check {
	return check{"spool", checkFunc(func(ctx context.Context) error {
		folder, err := dir.New(dir.Config{Path: path})
		if err != nil {
			return err
		}
		return folder.Check(ctx)
	})}
}

func (a *app) runChecks(ctx context.Context, checks []check) error {
	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	errs := make([]error, len(checks))
	var all sync.WaitGroup
	for i, c := range checks {
		all.Go(func() { errs[i] = c.Check(ctx) })
	}
	all.Wait()
	failed := 0
	for i, c := range checks {
		if errs[i] == nil {
			fmt.Fprintf(a.stdout, "ok      %s\n", c.key)
			continue
		}
		failed++
		fmt.Fprintf(a.stdout, "FAILED  %s: %s\n", c.key, oneLine(errs[i].Error()))
	}
	if failed > 0 {
		return fmt.Errorf("%d of %d connections failed", failed, len(checks))
	}
	return nil
}
