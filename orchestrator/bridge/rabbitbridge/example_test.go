package rabbitbridge_test

import (
	"context"
	"encoding/json"
	"log"
	"os"

	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/orchestrator"
	"github.com/pawl/pawl/orchestrator/bridge"
	"github.com/pawl/pawl/orchestrator/bridge/rabbitbridge"
	"github.com/pawl/pawl/persistence/postgres"
)

func Example() {
	type CrewChange struct{ Flight, Name string }
	crewJob := jobs.Ref[CrewChange]("crew-change")
	ctx := context.Background()
	orch := connect(ctx)

	err := bridge.Run(ctx, orch, bridge.Config{
		Source: rabbitbridge.Queue{URL: os.Getenv("AMQP_URL"), Name: "crew-changes"},
		NewRequest: func(m bridge.Message) (jobs.Request, error) {
			var change CrewChange
			err := json.Unmarshal(m.Body, &change)
			return crewJob.New(change), err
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
