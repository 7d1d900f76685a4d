package redisbridge_test

import (
	"context"
	"encoding/json"
	"log"

	"github.com/redis/go-redis/v9"

	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/orchestrator"
	"github.com/pawl/pawl/orchestrator/bridge"
	"github.com/pawl/pawl/orchestrator/bridge/redisbridge"
	"github.com/pawl/pawl/persistence/postgres"
)

func ExampleList() {
	type CrewChange struct{ Flight, Name string }
	crewJob := jobs.Ref[CrewChange]("crew-change")
	ctx := context.Background()
	orch := connect(ctx)

	client := redis.NewClient(&redis.Options{Addr: "localhost:6379"})
	err := bridge.Run(ctx, orch, bridge.Config{
		Source:  redisbridge.List{Client: client, Key: "crew-changes"},
		IDField: "event_id",
		NewRequest: func(m bridge.Message) (jobs.Request, error) {
			var change CrewChange
			err := json.Unmarshal(m.Body, &change)
			return crewJob.New(change, jobs.OrderKey(change.Flight)), err
		},
	})
	if err != nil {
		log.Fatal(err)
	}
}

func ExampleSortedSet() {
	type Expiry struct{ Order string }
	expireJob := jobs.Ref[Expiry]("expire-order")
	ctx := context.Background()
	orch := connect(ctx)

	client := redis.NewClient(&redis.Options{Addr: "localhost:6379"})
	err := bridge.Run(ctx, orch, bridge.Config{
		Source: redisbridge.SortedSet{Client: client, Key: "unpaid-orders"},
		NewRequest: func(m bridge.Message) (jobs.Request, error) {
			return expireJob.New(Expiry{Order: string(m.Body)}), nil
		},
	})
	if err != nil {
		log.Fatal(err)
	}
}

// connect returns an orchestrator that only adds jobs. Other nodes run them.
func connect(ctx context.Context) *orchestrator.Orchestrator {
	store, err := postgres.Open(ctx, "postgres://localhost/app")
	if err != nil {
		log.Fatal(err)
	}
	orch, err := orchestrator.New(store, orchestrator.Config{})
	if err != nil {
		log.Fatal(err)
	}
	return orch
}
