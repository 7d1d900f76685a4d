package main

import (
	"context"
	"log"
	"log/slog"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"
)

const riverTuning = `River: 18 connections, 1,000 workers, FetchCooldown 1 ms, FetchPollInterval 20 ms. Three steps are made durable with
       ResumableSetStepTx, and the fourth by the job's completion. An insert-only client adds, so it notifies less.`

// Kind makes payload River's job arguments.
func (payload) Kind() string { return "measured" }

type riverQueue struct {
	river.WorkerDefaults[payload]
	tally
	db             *database
	pool           *pgxpool.Pool
	adder, working *river.Client[pgx.Tx]
}

func (b *bench) newRiver(steps int) *riverQueue {
	r := &riverQueue{db: b.newDatabase()}
	r.steps, r.pool = steps, r.db.pool()
	driver := riverpgxv5.New(r.pool)
	must(must(rivermigrate.New(driver, nil)).Migrate(b.ctx, rivermigrate.DirectionUp, nil))
	registry := river.NewWorkers()
	river.AddWorker(registry, r)
	r.adder = must(river.NewClient(driver, &river.Config{}))
	r.working = must(river.NewClient(driver, &river.Config{
		FetchCooldown:     time.Millisecond,
		FetchPollInterval: 20 * time.Millisecond,
		Queues:            map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: workers}},
		Workers:           registry,
		Logger:            slog.Default(),
	}))
	return r
}

var stepNames = [transitions]string{"load", "upload", "notify", "finish"}

// Work implements [river.Worker].
func (r *riverQueue) Work(ctx context.Context, job *river.Job[payload]) error {
	if r.steps == 1 {
		r.ran(0)
		return nil
	}
	for step := range r.steps {
		river.ResumableStep(ctx, stepNames[step], nil, func(ctx context.Context) error {
			r.ran(step)
			if step == r.steps-1 {
				return nil
			}
			return pgx.BeginFunc(ctx, r.pool, func(tx pgx.Tx) error {
				_, err := river.ResumableSetStepTx[*riverpgxv5.Driver](ctx, tx, job)
				return err
			})
		})
	}
	return nil
}

func (r *riverQueue) add(ctx context.Context) error {
	_, err := r.adder.Insert(ctx, data, nil)
	return err
}

func (r *riverQueue) addMany(n int) {
	for batch := range slices.Chunk(slices.Repeat([]river.InsertManyParams{{Args: data}}, n), batchJobs) {
		must(r.adder.InsertMany(r.db.ctx, batch))
	}
}

func (r *riverQueue) start() { check(r.working.Start(r.db.ctx)) }

func (r *riverQueue) stored() int {
	return r.db.count(`SELECT count(*) FROM river_job WHERE finalized_at IS NULL`)
}

func (r *riverQueue) awaitEnded(n int) time.Time {
	return r.tally.awaitEnded(r.db.ctx, n, func() int {
		return r.db.count(`SELECT count(*) FROM river_job WHERE state = 'completed'`)
	})
}

func (r *riverQueue) close() {
	if err := r.working.Stop(context.WithoutCancel(r.db.ctx)); err != nil {
		log.Printf("stop River: %v", err)
	}
	r.pool.Close()
	r.db.drop()
}
