package admin_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"

	"github.com/pawl/pawl/orchestrator"
	"github.com/pawl/pawl/orchestrator/admin"
	"github.com/pawl/pawl/persistence/sqlite"
)

func Example() {
	ctx := context.Background()
	dir, err := os.MkdirTemp("", "pawl")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	store, err := sqlite.Open(ctx, filepath.Join(dir, "jobs.db"))
	if err != nil {
		log.Fatal(err)
	}
	defer store.Close()
	if err := store.Migrate(ctx); err != nil {
		log.Fatal(err)
	}
	orch, err := orchestrator.New(store, orchestrator.Config{})
	if err != nil {
		log.Fatal(err)
	}

	const secret = "take-this-from-the-environment"
	handler, err := admin.New(orch, admin.Config{Auth: admin.Tokens(admin.Token{Name: "on-call", Secret: secret})})
	if err != nil {
		log.Fatal(err)
	}
	mux := http.NewServeMux()
	mux.Handle("/pawl/", http.StripPrefix("/pawl", handler))

	request, answer := httptest.NewRequest(http.MethodGet, "/pawl/api/v1/jobs", nil), httptest.NewRecorder()
	request.Header.Set("Authorization", "Bearer "+secret)
	mux.ServeHTTP(answer, request)
	fmt.Print(answer.Body)
	// Output: {"jobs":[]}
}
