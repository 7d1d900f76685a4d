package postgres_test

import (
	"context"
	"log"
	"os"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/orchestrator"
	"github.com/pawl/pawl/persistence/postgres"
)

var mail = jobs.Ref[string]("mail")

func Example() {
	ctx := context.Background()
	store, err := postgres.Open(ctx, os.Getenv("DATABASE_URL"))
	check(err)
	defer store.Close()
	check(store.Migrate(ctx))

	orch, err := orchestrator.New(store, orchestrator.Config{Types: []jobs.Definition{mail}})
	check(err)
	_, err = orch.Add(ctx, mail.New("welcome"))
	check(err)
}

// A program on pgx shares its pool with the store, and adds a job in its own transaction.
func ExampleTx() {
	ctx := context.Background()
	pool, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	check(err)
	defer pool.Close()
	store, err := postgres.FromPool(pool)
	check(err)
	defer store.Close()
	check(store.Migrate(ctx))
	orch, err := orchestrator.New(store, orchestrator.Config{Types: []jobs.Definition{mail}})
	check(err)

	check(pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
		_, err := orch.WithTx(postgres.Tx(tx)).Add(ctx, mail.New("receipt"))
		return err
	}))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
