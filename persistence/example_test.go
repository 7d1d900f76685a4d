package persistence_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/pawl/pawl/orchestrator"
	"github.com/pawl/pawl/persistence"
	"github.com/pawl/pawl/persistence/sqlite"
)

// A store shares its database with the program's own tables, under a prefix.
func Example() {
	ctx := context.Background()
	dir, err := os.MkdirTemp("", "pawl")
	check(err)
	defer os.RemoveAll(dir)
	store, err := sqlite.Open(ctx, filepath.Join(dir, "shop.db"), persistence.Prefix("background_"))
	check(err)
	defer store.Close()
	orch, err := orchestrator.New(store, orchestrator.Config{})
	check(err)

	_, err = orch.Counts(ctx)
	fmt.Println("needs migrating:", errors.Is(err, persistence.ErrNotMigrated))
	check(store.Migrate(ctx))

	var version int
	check(store.DB().QueryRowContext(ctx, "SELECT min(version) FROM background_migrations").Scan(&version))
	fmt.Println("first version:", version)
	// Output:
	// needs migrating: true
	// first version: 1
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
