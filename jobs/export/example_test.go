package export_test

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/jobs/export"
	"github.com/pawl/pawl/jobs/export/destination/dir"
	"github.com/pawl/pawl/jobs/export/format/jsonl"
	source "github.com/pawl/pawl/jobs/export/source/sqlite"
	"github.com/pawl/pawl/orchestrator"
	"github.com/pawl/pawl/persistence/sqlite"
)

// An export from its order to its file. must and check end the program on an error.
func Example() {
	ctx, stop := context.WithCancel(context.Background())
	folder := must(os.MkdirTemp("", "example"))
	defer os.RemoveAll(folder)
	store := must(sqlite.Open(ctx, filepath.Join(folder, "shop.db")))
	defer store.Close()
	check(store.Migrate(ctx))
	must(store.DB().ExecContext(ctx, `
		CREATE TABLE orders (placed_on DATE, total INTEGER);
		INSERT INTO orders VALUES ('2025-12-31', 5), ('2026-01-02', 120)`))

	exporter := must(export.New(export.Config{
		Spool: filepath.Join(folder, "spool"),
		Reports: []export.Report{{
			Name:        "sales",
			Source:      must(source.New(filepath.Join(folder, "shop.db"))),
			Query:       "SELECT * FROM orders WHERE placed_on >= :since",
			Params:      []export.Param{{Name: "since", Type: export.DateParam}},
			Format:      jsonl.Format{},
			Destination: must(dir.New(dir.Config{Path: filepath.Join(folder, "exports")})),
		}},
	}))
	orch := must(orchestrator.New(store, orchestrator.Config{Types: []jobs.Definition{exporter.Type()}}))
	done := make(chan error)
	go func() { done <- orch.Run(ctx) }()

	request := must(exporter.Request(export.Order{Report: "sales", Params: export.Params{"since": "2026-01-01"}}))
	job := must(orch.Add(ctx, request))
	job = must(orch.Wait(ctx, job.ID))
	content, file, err := exporter.Open(ctx, job)
	check(err)
	defer content.Close()

	fmt.Printf("%s with %d row: %s", job.Status, file.Rows, must(io.ReadAll(content)))
	stop()
	check(<-done)
	// Output: FINISHED with 1 row: {"placed_on":"2026-01-02","total":120}
}
