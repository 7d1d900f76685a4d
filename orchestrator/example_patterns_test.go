package orchestrator_test

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/orchestrator"
	"github.com/pawl/pawl/persistence/sqlite"
	"github.com/pawl/pawl/states"
)

// startNode runs some job types on a temporary store.
func startNode(types ...jobs.Definition) (orch *orchestrator.Orchestrator, db *sql.DB, stop func()) {
	return startNodeWith(orchestrator.Config{Types: types})
}

func startNodeWith(config orchestrator.Config) (orch *orchestrator.Orchestrator, db *sql.DB, stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	dir := must(os.MkdirTemp("", "pawl"))
	store := must(sqlite.Open(ctx, filepath.Join(dir, "jobs.db")))
	check(store.Migrate(ctx))
	orch = must(orchestrator.New(store, config))
	stopped := make(chan error)
	go func() { stopped <- orch.Run(ctx) }()
	return orch, store.DB(), func() {
		cancel()
		check(errors.Join(<-stopped, store.Close(), os.RemoveAll(dir)))
	}
}

// An order is cancelled and restocked unless it is paid within 30 minutes.
func Example_unpaidOrder() {
	type Order struct{ Item string }
	const Unpaid, Paid, Expired states.State = "UNPAID", "PAID", "EXPIRED"
	reserve := func(_ context.Context, job *jobs.Job[Order]) error {
		if job.Data.Item == "ice cream" {
			job.WaitFor(10 * time.Millisecond) // in place of the 30 minutes
		}
		return nil
	}
	ship := func(_ context.Context, job *jobs.Job[Order]) error {
		var payment struct{ Cents int }
		signal, _ := job.Signal()
		err := signal.Decode(&payment)
		fmt.Println("ship", job.Data.Item, "for", payment.Cents)
		return err
	}
	restock := func(_ context.Context, job *jobs.Job[Order]) error {
		fmt.Println("restock", job.Data.Item)
		return nil
	}
	orderJob := jobs.Define("order", jobs.Handlers[Order]{
		states.Pending: {Run: reserve, Next: Unpaid},
		Unpaid:         {On: jobs.Signals{"paid": Paid}, After: 30 * time.Minute, Next: Expired, OnCancel: Expired},
		Paid:           {Run: ship, Next: states.Finished},
		Expired:        {Run: restock, Next: states.Canceled},
	})
	orch, _, stop := startNode(orderJob)
	defer stop()
	ctx := context.Background()
	must(orch.Add(ctx, orderJob.New(Order{"book"}, jobs.Unique("order-1"))))

	// The payment callback knows the order, not the job.
	book := must(orch.Find(ctx, "order", "order-1"))
	check(orch.Signal(ctx, book.ID, "paid", map[string]int{"cents": 1250}))
	fmt.Println(must(orch.Wait(ctx, book.ID)).Status)

	ice := must(orch.Add(ctx, orderJob.New(Order{"ice cream"})))
	fmt.Println(must(orch.Wait(ctx, ice.ID)).Status)
	fmt.Println("too late:", errors.Is(orch.Signal(ctx, ice.ID, "paid", nil), orchestrator.ErrTooLate))

	fmt.Print(must(orderJob.Graph()).Mermaid())
	// Output:
	// ship book for 1250
	// FINISHED
	// restock ice cream
	// CANCELED
	// too late: true
	// stateDiagram-v2
	//     state "PENDING" as s0
	//     state "UNPAID" as s1
	//     state "EXPIRED" as s2
	//     state "PAID" as s3
	//     state "FINISHED" as s4
	//     state "CANCELED" as s5
	//     [*] --> s0
	//     s0 --> s1
	//     s1 --> s2: after 30m
	//     s1 --> s3: paid
	//     s1 --> s2: on cancel
	//     s2 --> s5
	//     s3 --> s4
	//     s4 --> [*]
	//     s5 --> [*]
}

// A command is due in an hour, is then run at once, and keeps its result.
func Example_delayedCommand() {
	type Command struct{ Name, Result string }
	commandJob := jobs.Define("command", jobs.Handlers[Command]{
		states.Pending: {Next: states.Finished, Run: func(_ context.Context, job *jobs.Job[Command]) error {
			job.Data.Result = job.Data.Name + " done"
			return nil
		}},
	})
	orch, _, stop := startNode(commandJob)
	defer stop()
	ctx := context.Background()

	info := must(orch.Add(ctx, commandJob.New(Command{Name: "reindex"}, jobs.Delay(time.Hour))))
	fmt.Println(info.Phase, "for", info.WakeAt.Sub(info.CreatedAt))
	check(orch.Reschedule(ctx, info.ID, time.Now()))
	fmt.Println(must(commandJob.Data(must(orch.Wait(ctx, info.ID)))).Result)
	// Output:
	// scheduled for 1h0m0s
	// reindex done
}

// 200 tenants are exported side by side, and one summary follows.
func Example_fanOut() {
	type Tenant struct{ Number, Rows int }
	tenantJob := jobs.Define("tenant", jobs.Handlers[Tenant]{
		states.Pending: {Next: states.Finished, Run: func(_ context.Context, job *jobs.Job[Tenant]) error {
			job.Data.Rows = 10
			return nil
		}},
	})
	spawn := func(_ context.Context, job *jobs.Job[int]) error {
		for number := range job.Data {
			job.Spawn(tenantJob.New(Tenant{Number: number}))
		}
		return nil
	}
	summarize := func(ctx context.Context, job *jobs.Job[int]) error {
		finished, rows := 0, 0
		for child, err := range job.Children(ctx) {
			if err != nil {
				return err
			}
			if child.Status == states.Finished {
				finished, rows = finished+1, rows+must(tenantJob.Data(child)).Rows
			}
		}
		fmt.Println(finished, "tenants,", rows, "rows")
		return nil
	}
	allJob := jobs.Define("all-tenants", jobs.Handlers[int]{
		states.Pending: {Run: spawn, Next: "EXPORTING"},
		"EXPORTING":    {Join: true, Next: "EXPORTED"},
		"EXPORTED":     {Run: summarize, Next: states.Finished},
	})
	orch, _, stop := startNode(allJob, tenantJob)
	defer stop()
	ctx := context.Background()
	must(orch.Wait(ctx, must(orch.Add(ctx, allJob.New(200))).ID))
	// Output: 200 tenants, 2000 rows
}

// Posts are reviewed by a slow outside service, three at a time across all nodes.
func Example_contentReview() {
	var service slowService
	reviewJob := jobs.Define("review", jobs.Handlers[int]{
		states.Pending: {Run: service.review, Next: states.Finished, Timeout: time.Minute},
	}, jobs.DefaultQueue("reviews"))
	orch, _, stop := startNode(reviewJob)
	defer stop()
	ctx := context.Background()

	must(orch.UpdateQueue(ctx, "reviews", func(q *orchestrator.Queue) {
		q.Description, q.MaxRunning = "The review service takes three calls at once.", 3
	}))
	var posts []jobs.Request
	for post := range 12 {
		posts = append(posts, reviewJob.New(post))
	}
	for _, info := range must(orch.AddMany(ctx, posts)) {
		must(orch.Wait(ctx, info.ID))
	}
	fmt.Println("most calls at once:", service.most)
	// Output: most calls at once: 3
}

type slowService struct {
	mu          sync.Mutex
	calls, most int
}

func (s *slowService) count(change int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.calls += change
	s.most = max(s.most, s.calls)
}

func (s *slowService) review(context.Context, *jobs.Job[int]) error {
	s.count(+1)
	defer s.count(-1)
	time.Sleep(100 * time.Millisecond)
	return nil
}

// Changes to one flight's crew are applied in order, each exactly once, while
// different flights go side by side.
func Example_orderedChangeLog() {
	type Change struct{ Flight, Text string }
	changeJob := jobs.Define("crew-change", jobs.Handlers[Change]{
		states.Pending: {Next: states.Finished, Run: func(_ context.Context, job *jobs.Job[Change]) error {
			job.OnCommit(func(ctx context.Context, tx *sql.Tx) error {
				_, err := tx.ExecContext(ctx, "INSERT INTO crew_log VALUES ($1, $2)", job.Data.Flight, job.Data.Text)
				return err
			})
			return nil
		}},
	}, jobs.HoldOrderKey())
	orch, db, stop := startNode(changeJob)
	defer stop()
	ctx := context.Background()
	must(db.Exec("CREATE TABLE crew_log (flight text, change text)"))

	var requests []jobs.Request
	for _, change := range []Change{{"XY1", "add pilot"}, {"XY2", "add purser"}, {"XY1", "swap pilot"}, {"XY1", "remove pilot"}} {
		requests = append(requests, changeJob.New(change, jobs.OrderKey("flight "+change.Flight)))
	}
	for _, info := range must(orch.AddMany(ctx, requests)) {
		must(orch.Wait(ctx, info.ID))
	}
	var applied string
	check(db.QueryRow("SELECT group_concat(change, ', ' ORDER BY rowid) FROM crew_log WHERE flight = 'XY1'").Scan(&applied))
	fmt.Println(applied)
	// Output: add pilot, swap pilot, remove pilot
}

// A job is added if and only if the caller's own write commits.
func ExampleOrchestrator_WithTx() {
	orch, db, stop := startNode(InvoiceJob)
	defer stop()
	ctx := context.Background()
	must(db.Exec("CREATE TABLE closed_months (month text)"))

	tx := must(db.BeginTx(ctx, nil))
	defer tx.Rollback()
	must(tx.ExecContext(ctx, "INSERT INTO closed_months VALUES ('2026-12')"))
	info := must(orch.WithTx(tx).Add(ctx, InvoiceJob.New(Invoice{Month: "2026-12"})))
	check(tx.Commit())

	must(orch.Wait(ctx, info.ID))
	// Output: uploading 2026-12.pdf
}

// A report is made every weekday at 06:00 in Berlin.
func ExampleOrchestrator_SetSchedule() {
	orch, _, stop := startNode(InvoiceJob)
	defer stop()
	ctx := context.Background()

	check(orch.SetSchedule(ctx, orchestrator.Schedule{
		Name: "morning", Cron: "0 6 * * 1-5", Zone: "Europe/Berlin", Job: InvoiceJob.New(Invoice{}),
	}))
	next := must(orch.Schedules(ctx))[0].Next[0]
	fmt.Println(next.In(must(time.LoadLocation("Europe/Berlin"))).Format("15:04"))
	// Output: 06:00
}

// must is for calls whose failure needs no more than its stack.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
