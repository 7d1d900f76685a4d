package sqlite_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/orchestrator"
	"github.com/pawl/pawl/persistence/sqlite"
)

// One process adds a job, and another that opens the same file finds it.
func Example() {
	ctx := context.Background()
	dir, err := os.MkdirTemp("", "pawl")
	check(err)
	defer os.RemoveAll(dir)
	mail := jobs.Ref[string]("mail")
	open := func() (*orchestrator.Orchestrator, func() error) {
		store, err := sqlite.Open(ctx, filepath.Join(dir, "jobs.db"))
		check(err)
		check(store.Migrate(ctx))
		orch, err := orchestrator.New(store, orchestrator.Config{Types: []jobs.Definition{mail}})
		check(err)
		return orch, store.Close
	}

	first, closeFirst := open()
	added, err := first.Add(ctx, mail.New("welcome"))
	check(err)
	check(closeFirst())

	second, closeSecond := open()
	found, err := second.Get(ctx, added.ID)
	check(err)
	fmt.Println(found.Status, string(found.Data))
	check(closeSecond())
	// Output: PENDING "welcome"
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
