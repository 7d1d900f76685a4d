package main

import (
	"context"
	"log"
	"log/slog"

	"github.com/dbos-inc/dbos-transact-golang/dbos"
	"github.com/jackc/pgx/v5/pgxpool"
)

const dbosTuning = `DBOS:  18 connections. 50 callers start workflows directly, with no queue to poll, and wait for them. Three steps are
       made durable by RunAsStep, and the fourth by the workflow's end.`

const dbosCallers = 50

type dbosApp struct {
	tally
	db   *database
	pool *pgxpool.Pool
	app  dbos.Context
}

func (b *bench) newDBOS() *dbosApp {
	d := &dbosApp{db: b.newDatabase()}
	d.steps, d.pool = transitions, d.db.pool()
	d.app = must(dbos.NewContext(b.ctx, dbos.Config{
		AppName: "bench", ApplicationVersion: "1", SystemDBPool: d.pool, Logger: slog.Default(),
	}))
	dbos.RegisterWorkflow(d.app, d.workflow)
	check(dbos.Launch(d.app))
	return d
}

func (d *dbosApp) workflow(ctx dbos.Context, _ payload) (bool, error) {
	for step := range d.steps - 1 {
		_, err := dbos.RunAsStep(ctx, func(context.Context) (bool, error) {
			d.ran(step)
			return true, nil
		}, dbos.WithStepName(stepNames[step]))
		if err != nil {
			return false, err
		}
	}
	d.ran(d.steps - 1)
	return true, nil
}

// runOne starts a workflow and waits for its result.
func (d *dbosApp) runOne() error {
	handle, err := dbos.RunWorkflow(d.app, d.workflow, data)
	if err == nil {
		_, err = handle.GetResult()
	}
	return err
}

func (d *dbosApp) requireEnded(n int) {
	d.awaitEnded(d.db.ctx, n, func() int {
		return d.db.count(`SELECT count(*) FROM dbos.workflow_status WHERE status = 'SUCCESS'`)
	})
}

func (d *dbosApp) close() {
	if err := dbos.Shutdown(d.app, patience); err != nil {
		log.Printf("stop DBOS: %v", err)
	}
	d.pool.Close()
	d.db.drop()
}
