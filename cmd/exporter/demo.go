package main

import (
	"context"
	"database/sql"
	_ "embed"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"
)

//go:embed demo.sql
var demoData string

// demoRefusals is how many notices the demo's webhook turns down.
const demoRefusals = 2

func (a *app) demoCommand() *cobra.Command {
	var dir, listen string
	var serve bool
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Run a few exports from a sample database, failures included",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if a.db == "" { // a job store in the environment is someone's real one
				a.db, a.flagsOnly = filepath.Join(dir, "jobs.db"), true
			}
			if serve || listen != "" {
				return a.demoServe(cmd.Context(), dir, listen)
			}
			return a.demo(cmd.Context(), dir)
		},
	}
	cmd.Flags().StringVar(&dir, "dir", "exporter-demo", "the `folder` for the sample database, the job store and the files")
	cmd.Flags().BoolVar(&serve, "serve", false, "serve the dashboard, with sample jobs arriving, until stopped")
	addListenFlag(cmd, &listen)
	return cmd
}

func (a *app) demo(ctx context.Context, dir string) error {
	shop, err := makeSampleShop(ctx, dir)
	if err != nil {
		return fmt.Errorf("make the sample database: %w", err)
	}
	webhook, stop, err := startFlakyWebhook()
	if err != nil {
		return err
	}
	defer stop()
	fmt.Fprintf(a.stderr, "Made a sample shop of 20,000 orders in %s.\n", shop)

	var files []result
	for i, step := range []struct {
		story   string
		options runOptions
	}{
		{
			"Every order as CSV, and a notice to a webhook that is down at first.\n" +
				"   Only the state that failed runs again: the query and the upload are not repeated.",
			runOptions{orderFlags: orderFlags{query: "SELECT * FROM orders"}, out: "orders.csv", webhooks: []string{webhook}},
		},
		{
			"Sales by country as a workbook. The webhook is up now.",
			runOptions{out: "sales.xlsx", webhooks: []string{webhook}, orderFlags: orderFlags{query: `
				SELECT country, count(*) AS orders, round(sum(total), 2) AS sales
				FROM orders JOIN customers ON customers.id = customer_id GROUP BY country ORDER BY sales DESC`}},
		},
		{
			"Unpaid orders as JSON Lines, with a bound parameter.",
			runOptions{orderFlags: orderFlags{query: "SELECT * FROM orders WHERE paid = :paid", params: []string{"paid:bool=false"}}, out: "unpaid.jsonl"},
		},
	} {
		fmt.Fprintf(a.stderr, "\n%d. %s\n\n", i+1, step.story)
		step.options.source, step.options.out = shop, filepath.Join(dir, step.options.out)
		file, err := a.exportOnce(ctx, step.options)
		if err != nil {
			return err
		}
		files = append(files, file)
	}

	fmt.Fprintln(a.stdout, "\nFiles to open:")
	for _, file := range files {
		fmt.Fprintf(a.stdout, "  %s (%d rows)\n", filepath.Join(dir, file.Name), file.Rows)
	}
	_, err = fmt.Fprintf(a.stdout, "\nNext, a query of your own:\n  %s run --source %s --query 'SELECT * FROM customers' --out %s\n",
		invocation(), shop, filepath.Join(dir, "customers.parquet"))
	return err
}

// makeSampleShop makes the sample database in dir, in place of an earlier one.
func makeSampleShop(ctx context.Context, dir string) (path string, err error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", err
	}
	path = filepath.Join(dir, "sample-shop.db")
	draft := fmt.Sprintf("%s.%d", path, os.Getpid())
	defer os.Remove(draft)
	db, err := sql.Open("sqlite", draft)
	if err != nil {
		return "", err
	}
	_, err = db.ExecContext(ctx, demoData)
	if err := errors.Join(err, db.Close()); err != nil {
		return "", err
	}
	return path, os.Rename(draft, path)
}

// startFlakyWebhook listens on loopback, and answers 503 at first.
func startFlakyWebhook() (url string, stop func(), err error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", nil, fmt.Errorf("start the demo's webhook: %w", err)
	}
	var calls atomic.Int32
	server := &http.Server{ReadHeaderTimeout: time.Minute, Handler: http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if calls.Add(1) <= demoRefusals {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	})}
	go func() { _ = server.Serve(listener) }()
	return "http://" + listener.Addr().String(), func() { _ = server.Close() }, nil
}

// invocation is how to call this program again. "go run" builds it in a folder
// that is gone by then.
func invocation() string {
	if strings.Contains(os.Args[0], "go-build") {
		return "go run ./cmd/exporter"
	}
	return os.Args[0]
}
