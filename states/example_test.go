package states_test

import (
	"fmt"
	"time"

	"github.com/pawl/pawl/states"
)

func Example() {
	graph, err := states.NewGraph(states.Table{
		states.Pending: {Runs: true, Next: "REVIEW"},
		"REVIEW":       {On: map[string]states.State{"approve": states.Finished}, After: 2 * time.Hour, Next: states.Canceled},
	})
	if err != nil {
		panic(err)
	}
	fmt.Print(graph.Mermaid())
	// Output:
	// stateDiagram-v2
	//     state "PENDING" as s0
	//     state "REVIEW" as s1
	//     state "FINISHED" as s2
	//     state "CANCELED" as s3
	//     [*] --> s0
	//     s0 --> s1
	//     s1 --> s3: after 2h
	//     s1 --> s2: approve
	//     s2 --> [*]
	//     s3 --> [*]
}
