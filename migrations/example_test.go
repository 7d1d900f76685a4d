package migrations_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/pawl/pawl/migrations"
	"github.com/pawl/pawl/orchestrator"
	"github.com/pawl/pawl/persistence"
	"github.com/pawl/pawl/persistence/sqlite"
)

// A tool of your own runs each migration in a transaction, in place of Migrate.
func ExampleList() {
	ctx := context.Background()
	dir, err := os.MkdirTemp("", "pawl")
	check(err)
	defer os.RemoveAll(dir)
	store, err := sqlite.Open(ctx, filepath.Join(dir, "jobs.db"), persistence.Prefix("background_"))
	check(err)
	defer store.Close()

	list, err := migrations.List(migrations.SQLite, "background_", "")
	check(err)
	for _, migration := range list {
		tx, err := store.DB().BeginTx(ctx, nil)
		check(err)
		_, err = tx.ExecContext(ctx, migration.SQL)
		check(err)
		check(tx.Commit())
	}

	orch, err := orchestrator.New(store, orchestrator.Config{})
	check(err)
	page, err := orch.List(ctx, orchestrator.Filter{})
	fmt.Println(list[0].Name, len(page.Jobs), err)
	// Output: 0001_jobs.sql 0 <nil>
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
