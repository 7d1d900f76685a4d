package orchestrator_test

import (
	"context"
	"database/sql"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"

	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/orchestrator"
	"github.com/pawl/pawl/orchestrator/admin"
)

type billing struct {
	db   *sql.DB
	orch *orchestrator.Orchestrator
}

// closeMonth adds the month's job if and only if its row is stored.
func (s billing) closeMonth(ctx context.Context, month string) (jobs.Info, error) {
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return jobs.Info{}, err
	}
	defer tx.Rollback()
	if _, err := tx.ExecContext(ctx, "INSERT INTO closed_months VALUES ($1)", month); err != nil {
		return jobs.Info{}, err
	}
	info, err := s.orch.WithTx(tx).Add(ctx, InvoiceJob.New(Invoice{Month: month}))
	if err != nil {
		return jobs.Info{}, err
	}
	return info, tx.Commit()
}

// A web service adds jobs in its own transactions, runs them, and serves the dashboard
// under a prefix.
func Example_service() {
	orch, db, stop := startNode(InvoiceJob)
	defer stop()
	must(db.Exec("CREATE TABLE closed_months (month text PRIMARY KEY)"))

	mux := http.NewServeMux()
	mux.HandleFunc("POST /months/{month}/close", func(w http.ResponseWriter, r *http.Request) {
		info, err := billing{db, orch}.closeMonth(r.Context(), r.PathValue("month"))
		if err != nil {
			http.Error(w, "the month could not be closed", http.StatusInternalServerError)
			return
		}
		fmt.Fprint(w, info.ID)
	})
	dashboard := must(admin.New(orch, admin.Config{Auth: admin.Loopback()}))
	mux.Handle("/ops/jobs/", http.StripPrefix("/ops/jobs", dashboard))
	server := httptest.NewServer(mux)
	defer server.Close()

	closed, err := http.Post(server.URL+"/months/2026-12/close", "", nil)
	check(err)
	defer closed.Body.Close()
	id := string(must(io.ReadAll(closed.Body)))
	fmt.Println(must(orch.Wait(context.Background(), id)).Status)

	page, err := http.Get(server.URL + "/ops/jobs/jobs/" + id)
	check(err)
	defer page.Body.Close()
	fmt.Println("the job's page:", page.Status)
	// Output:
	// uploading 2026-12.pdf
	// FINISHED
	// the job's page: 200 OK
}
