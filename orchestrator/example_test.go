package orchestrator_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/orchestrator"
	"github.com/pawl/pawl/persistence/sqlite"
	"github.com/pawl/pawl/states"
)

type Invoice struct{ Month, File string }

var InvoiceJob = jobs.Define("invoice", jobs.Handlers[Invoice]{
	states.Pending: {Run: render, Next: states.Loaded},
	states.Loaded:  {Run: upload, Next: states.Finished, Retry: jobs.Retry{Attempts: 10}},
})

func render(_ context.Context, job *jobs.Job[Invoice]) error {
	job.Data.File = job.Data.Month + ".pdf" // stored before the next state begins
	return nil
}

func upload(_ context.Context, job *jobs.Job[Invoice]) error {
	fmt.Println("uploading", job.Data.File) // an error here retries this state alone
	return nil
}

func Example() {
	ctx := context.Background()
	dir, _ := os.MkdirTemp("", "pawl")
	defer os.RemoveAll(dir)
	store, err := sqlite.Open(ctx, filepath.Join(dir, "jobs.db")) // or postgres.Open(ctx, url)
	check(err)
	defer store.Close()
	check(store.Migrate(ctx))

	orch, err := orchestrator.New(store, orchestrator.Config{Types: []jobs.Definition{InvoiceJob}})
	check(err)
	running, stop := context.WithCancel(ctx)
	stopped := make(chan error)
	go func() { stopped <- orch.Run(running) }()

	info, err := orch.Add(ctx, InvoiceJob.New(Invoice{Month: "2026-11"}))
	check(err)
	info, err = orch.Wait(ctx, info.ID)
	check(err)
	fmt.Println(info.Status)

	stop()
	check(<-stopped)
	// Output:
	// uploading 2026-11.pdf
	// FINISHED
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
