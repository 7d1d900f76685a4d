package export_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/jobs/export"
	"github.com/pawl/pawl/jobs/export/destination/dir"
	"github.com/pawl/pawl/jobs/export/format/jsonl"
	source "github.com/pawl/pawl/jobs/export/source/sqlite"
	"github.com/pawl/pawl/orchestrator"
	"github.com/pawl/pawl/persistence/sqlite"
	"github.com/pawl/pawl/states"
)

// TenantExport is the data of a job type of our own.
type TenantExport struct {
	Tenant string
	Export export.Data
}

const Review states.State = "REVIEW"

// printer is a channel of our own.
type printer struct{}

func (printer) Send(_ context.Context, notice export.Notice) error {
	fmt.Println("delivered", notice.File.Name)
	return nil
}

// An export for a tenant, which someone must approve between load and upload.
func ExampleSteps() {
	ctx, stop := context.WithCancel(context.Background())
	tmp := must(os.MkdirTemp("", "example"))
	defer os.RemoveAll(tmp)
	store := must(sqlite.Open(ctx, filepath.Join(tmp, "app.db")))
	defer store.Close()
	check(store.Migrate(ctx))
	must(store.DB().ExecContext(ctx, `
		CREATE TABLE invoices (tenant TEXT, total INTEGER);
		INSERT INTO invoices VALUES ('acme', 120), ('acme', 80), ('other', 5)`))

	exporter := must(export.New(export.Config{
		Spool:    filepath.Join(tmp, "spool"),
		Channels: map[string]export.Channel{"console": printer{}},
		Reports: []export.Report{{
			Name:        "invoices",
			Source:      must(source.New(filepath.Join(tmp, "app.db"))),
			Query:       "SELECT total FROM invoices WHERE tenant = :tenant",
			Params:      []export.Param{{Name: "tenant"}},
			Format:      jsonl.Format{},
			Destination: must(dir.New(dir.Config{Path: tmp})),
			File:        "{param.tenant}/{report}.jsonl",
			Channels:    []string{"console"},
		}},
	}))

	// Start from the usual table, and have loading lead to a review.
	steps := export.Steps[TenantExport]{Exporter: exporter, Data: func(t *TenantExport) *export.Data { return &t.Export }}
	handlers := steps.Handlers()
	load := handlers[states.Pending]
	load.Next = Review
	load.Run = func(ctx context.Context, job *jobs.Job[TenantExport]) error {
		job.Data.Export.Order = export.Order{Report: "invoices", Params: export.Params{"tenant": job.Data.Tenant}}
		return steps.Load(ctx, job)
	}
	handlers[states.Pending] = load
	handlers[Review] = jobs.Handler[TenantExport]{
		On:       jobs.Signals{"approve": states.Loaded, "reject": export.Canceling},
		OnCancel: export.Canceling,
	}
	reviewed := jobs.Define("reviewed-export", handlers, jobs.Sticky())

	orch := must(orchestrator.New(store, orchestrator.Config{Types: []jobs.Definition{reviewed}}))
	done := make(chan error)
	go func() { done <- orch.Run(ctx) }()

	id := must(orch.Add(ctx, reviewed.New(TenantExport{Tenant: "acme"}))).ID
	for job, err := range orch.Watch(ctx, id) {
		if check(err); job.Status == Review {
			data := must(reviewed.Data(job))
			fmt.Printf("%d rows of %s wait for approval\n", data.Export.File.Rows, data.Tenant)
			break
		}
	}
	check(orch.Signal(ctx, id, "approve", nil))
	fmt.Println(must(orch.Wait(ctx, id)).Status)
	stop()
	check(<-done)

	// Output:
	// 2 rows of acme wait for approval
	// delivered acme/invoices.jsonl
	// FINISHED
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}
