package main

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/jobs/export"
	"github.com/pawl/pawl/orchestrator"
)

//go:embed demo.yaml
var demoConfig string

const (
	demoPace = 700 * time.Millisecond // between orders
	// demoBacklog keeps a queue that is left paused from growing for ever.
	demoBacklog = 500
)

// demoServe is serve, on sample reports and with sample jobs arriving.
func (a *app) demoServe(ctx context.Context, dir, listen string) error {
	if _, err := makeSampleShop(ctx, dir); err != nil {
		return fmt.Errorf("make the sample database: %w", err)
	}
	webhook, stop, err := startFlakyWebhook()
	if err != nil {
		return err
	}
	defer stop()
	path := filepath.Join(dir, "demo.yaml")
	if err := os.WriteFile(path, []byte(strings.Replace(demoConfig, "@WEBHOOK@", webhook, 1)), 0o666); err != nil {
		return err
	}
	if a.logLevel == "" { // the sample jobs fail on purpose, and the dashboard shows it
		a.log = slog.New(slog.DiscardHandler)
	}
	setup, err := a.loadSetup(path)
	if err != nil {
		return err
	}
	traffic := func(ctx context.Context, orch *orchestrator.Orchestrator, url string) error {
		err := startSamples(ctx, orch, setup.exporter)
		if err == nil {
			fmt.Fprintf(a.stdout, "The dashboard is at %s\n", url)
			fmt.Fprintf(a.stderr, "Sample jobs keep arriving; some wait and some fail. Ctrl-C stops it. In another terminal, try:\n  %s jobs list --db %s\n", invocation(), a.db)
			err = keepAddingSamples(ctx, orch)
		}
		if ctx.Err() != nil {
			return nil
		}
		return err
	}
	return a.serve(ctx, setup, serveOptions{listen: listen, name: "demo", types: sampleTypes, beside: traffic})
}

// startSamples gives every page something to show at once.
func startSamples(ctx context.Context, orch *orchestrator.Orchestrator, exporter *export.Exporter) error {
	for _, queue := range []orchestrator.Queue{
		{Name: "orders", Description: "The shop's orders", MaxLength: demoBacklog},
		{Name: "mail", Description: "The mail server takes four at a time", MaxRunning: 4, MaxLength: demoBacklog},
		{Name: "archive", Description: "Resume it to see its jobs run", Paused: true},
	} {
		if _, err := orch.UpdateQueue(ctx, queue.Name, func(q *orchestrator.Queue) { *q = queue }); err != nil {
			return err
		}
	}
	if err := orch.SetSchedule(ctx, orchestrator.Schedule{Name: "newsletter", Every: 45 * time.Second, Job: newsletterJob.New(newsletter{Readers: 12})}); err != nil {
		return err
	}
	requests := []jobs.Request{
		newsletterJob.New(newsletter{Readers: 12}),
		newsletterJob.New(newsletter{Readers: 3}, jobs.Delay(time.Hour)),
	}
	for _, report := range exporter.Reports() {
		request, err := exporter.Request(export.Order{Report: report.Name})
		if err != nil {
			return err
		}
		requests = append(requests, request)
	}
	for n := range 3 {
		requests = append(requests, emailJob.New(sampleMail{To: fmt.Sprintf("archive%d@example.com", n)}, jobs.Queue("archive")))
	}
	if _, err := orch.AddMany(ctx, requests); err != nil {
		return err
	}
	for n := range 30 {
		if err := addSampleOrder(ctx, orch, 1000+n); err != nil {
			return err
		}
	}
	return nil
}

func addSampleOrder(ctx context.Context, orch *orchestrator.Orchestrator, number int) error {
	customer := fmt.Sprint("customer-", 1+rand.IntN(200))
	_, err := orch.Add(ctx, orderJob.New(order{Number: number, Customer: customer, Cents: 500 + rand.IntN(20000)},
		jobs.Unique(fmt.Sprint("order-", number)), jobs.OrderKey(customer), jobs.Label("customer", customer)))
	if errors.Is(err, orchestrator.ErrQueueFull) {
		return nil
	}
	return err
}

// keepAddingSamples plays the customers: they place orders, and most of them pay.
func keepAddingSamples(ctx context.Context, orch *orchestrator.Orchestrator) error {
	paying := orchestrator.WithActor(ctx, "sample customer")
	for number := 1030; pause(ctx, demoPace/2+rand.N(demoPace)) == nil; number++ {
		if err := addSampleOrder(ctx, orch, number); err != nil {
			return err
		}
		if payer := number - 20; payer%8 != 0 {
			job, err := orch.Find(ctx, orderJob.Name(), fmt.Sprint("order-", payer))
			if err == nil {
				err = orch.Signal(paying, job.ID, "paid", nil)
			}
			// Whoever is trying the dashboard may have cancelled or deleted it.
			if err != nil && !errors.Is(err, orchestrator.ErrNotFound) && !errors.Is(err, orchestrator.ErrTooLate) {
				return err
			}
		}
	}
	return nil
}
