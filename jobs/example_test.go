package jobs_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/states"
)

type Greeting struct{ Name, Text string }

func compose(_ context.Context, job *jobs.Job[Greeting]) error {
	if job.Data.Name == "" {
		return jobs.Permanent(errors.New("there is nobody to greet"))
	}
	job.Data.Text = "Hello, " + job.Data.Name
	return nil
}

func send(_ context.Context, job *jobs.Job[Greeting]) error {
	fmt.Println(job.Data.Text)
	return nil
}

// A type knows its graph and checks its requests before there is any store.
func Example() {
	greeting := jobs.Define("greeting", jobs.Handlers[Greeting]{
		states.Pending: {Run: compose, Next: "COMPOSED"},
		"COMPOSED":     {Run: send, Next: states.Finished, Retry: jobs.Retry{Attempts: 5}},
	})
	graph, err := greeting.Graph()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(graph.States())

	request := greeting.New(Greeting{Name: "world"}, jobs.Delay(time.Hour), jobs.Label("tenant", "7"))
	fmt.Println(request.Err())
	fmt.Println(request.With(jobs.Priority(100_000)).Err())
	// Output:
	// [PENDING COMPOSED FINISHED]
	// <nil>
	// invalid argument: Priority is 100000, and the limit is ±32767
}

// A handler is a plain function, which a test can call.
func ExampleJob() {
	job := &jobs.Job[Greeting]{Data: Greeting{Name: "world"}}
	err := compose(context.Background(), job)
	fmt.Println(job.Data.Text, err)
	// Output: Hello, world <nil>
}
