package orchestratortest_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/orchestrator/orchestratortest"
	"github.com/pawl/pawl/states"
)

const (
	Unpaid  states.State = "UNPAID"
	Paid    states.State = "PAID"
	Expired states.State = "EXPIRED"
)

type Order struct {
	Outages int
	Steps   string
}

func step(_ context.Context, job *jobs.Job[Order]) error {
	if job.Attempt <= job.Data.Outages {
		return errors.New("the warehouse is away")
	}
	job.Data.Steps += string(job.State) + " "
	return nil
}

var OrderJob = jobs.Define("order", jobs.Handlers[Order]{
	states.Pending: {Run: step, Next: Unpaid},
	Unpaid:         {On: jobs.Signals{"paid": Paid}, After: 30 * time.Minute, Next: Expired, OnCancel: Expired},
	Paid:           {Run: step, Next: states.Finished},
	Expired:        {Run: step, Next: states.Canceled},
})

func TestAnUnpaidOrderExpires(t *testing.T) {
	env := orchestratortest.New(t, OrderJob)
	order := env.Run(OrderJob.New(Order{}))
	env.Advance(30*time.Minute - time.Microsecond)
	env.AssertPath(order.ID, states.Pending, Unpaid)
	env.Advance(time.Microsecond)
	env.AssertPath(order.ID, states.Pending, Unpaid, Expired, states.Canceled)
}

func Example() {
	inTest(func(t testing.TB) {
		env := orchestratortest.New(t, OrderJob)
		order := env.Run(OrderJob.New(Order{}))
		env.Signal(order.ID, "paid", nil)
		env.AssertPath(order.ID, states.Pending, Unpaid, Paid, states.Finished)

		troubled := env.Run(OrderJob.New(Order{Outages: 1}))
		fmt.Println(troubled.Status, troubled.Phase, troubled.Error)
		env.Advance(time.Hour)
		fmt.Println(env.Path(troubled.ID))
	})
	// Output:
	// FAILED scheduled the warehouse is away
	// [PENDING FAILED PENDING UNPAID EXPIRED FAILED EXPIRED CANCELED]
}
