package admin_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/orchestrator"
	"github.com/pawl/pawl/orchestrator/admin"
	"github.com/pawl/pawl/persistence/sqlite"
	"github.com/pawl/pawl/states"
)

const secret = "take-this-from-the-environment"

type Invoice struct{ Month string }

var InvoiceJob = jobs.Define("invoice", jobs.Handlers[Invoice]{states.Pending: {Next: states.Finished}})

func Example() {
	orch, done := open()
	defer done()
	mux := http.NewServeMux()

	handler, err := admin.New(orch, admin.Config{
		Auth:     admin.Tokens(admin.Token{Name: "on-call", Secret: secret}),
		TraceURL: "http://localhost:16686/trace/",
	})
	if err != nil {
		log.Fatal(err)
	}
	mux.Handle("/pawl/", http.StripPrefix("/pawl", handler))

	send(mux, "GET /pawl/api/v1/jobs", "")
	send(mux, "GET /pawl/api/v1/jobs", "", "Authorization", "Bearer "+secret)
	send(mux, "POST /pawl/api/v1/jobs", `{"type": "invoice", "data": {"Month": "2026-11"}}`, "Authorization", "Bearer "+secret)
	// Output:
	// 401 send a valid token as "Authorization: Bearer TOKEN"
	// 200
	// 201
}

// Here a proxy has signed the user in, and says who that is. Nothing else may reach the server.
func ExampleAuthorize() {
	orch, done := open()
	defer done()

	handler, err := admin.New(orch, admin.Config{
		Hosts: []string{"jobs.example.com"},
		Auth: admin.Authorize(func(r *http.Request) (admin.Caller, bool) {
			user := r.Header.Get("X-User")
			return admin.Caller{Name: user, ReadOnly: user != "ada"}, user != ""
		}),
	})
	if err != nil {
		log.Fatal(err)
	}

	send(handler, "GET https://jobs.example.com/api/v1/queues", "", "X-User", "bob")
	send(handler, "POST https://jobs.example.com/api/v1/queues/default/pause", "", "X-User", "bob")
	// Output:
	// 200
	// 403 your access is read-only
}

// Callers of the API and of the dashboard's form may add invoices, and nothing else.
func ExampleConfig_newRequest() {
	orch, done := open()
	defer done()
	request := func(invoice Invoice) (jobs.Request, error) {
		if invoice.Month == "" {
			return jobs.Request{}, errors.New("give a month")
		}
		return InvoiceJob.New(invoice), nil
	}

	handler, err := admin.New(orch, admin.Config{
		Auth: admin.Loopback(),
		NewRequest: func(_ context.Context, jobType string, data json.RawMessage) (jobs.Request, error) {
			var invoice Invoice
			if jobType != InvoiceJob.Name() || json.Unmarshal(data, &invoice) != nil {
				return jobs.Request{}, errors.New("only invoices can be added")
			}
			return request(invoice)
		},
		Forms: []admin.Form{{
			Name:   "invoice",
			Fields: []admin.Field{{Name: "month", Type: "month", Required: true}},
			NewRequest: func(_ context.Context, values url.Values) (jobs.Request, error) {
				return request(Invoice{Month: values.Get("month")})
			},
		}},
	})
	if err != nil {
		log.Fatal(err)
	}

	send(handler, "POST http://localhost/api/v1/jobs", `{"type": "invoice", "data": {}}`)
	send(handler, "POST http://localhost/run/invoice", "month=2026-11", "Content-Type", "application/x-www-form-urlencoded")
	// Output:
	// 422 invalid argument: give a month
	// 303
}

func ExampleHandler_Handle() {
	orch, done := open()
	defer done()
	handler, err := admin.New(orch, admin.Config{Auth: admin.Tokens(admin.Token{Name: "on-call", Secret: secret})})
	if err != nil {
		log.Fatal(err)
	}

	handler.Handle("GET /x/version", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintln(w, "1.4.0")
	}))

	send(handler, "GET /x/version", "", "Authorization", "Bearer "+secret)
	send(handler, "GET /x/version", "")
	// Output:
	// 200
	// 401 send a valid token as "Authorization: Bearer TOKEN"
}

// open returns an orchestrator on an empty store.
func open() (_ *orchestrator.Orchestrator, done func()) {
	ctx := context.Background()
	dir, err := os.MkdirTemp("", "pawl")
	if err != nil {
		log.Fatal(err)
	}
	store, err := sqlite.Open(ctx, filepath.Join(dir, "jobs.db"))
	if err != nil {
		log.Fatal(err)
	}
	if err := store.Migrate(ctx); err != nil {
		log.Fatal(err)
	}
	orch, err := orchestrator.New(store, orchestrator.Config{Types: []jobs.Definition{InvoiceJob}})
	if err != nil {
		log.Fatal(err)
	}
	return orch, func() {
		store.Close()
		os.RemoveAll(dir)
	}
}

// send prints the status of a request from this machine, and the reason if it is refused.
func send(handler http.Handler, route, body string, header ...string) {
	method, target, _ := strings.Cut(route, " ")
	w, r := httptest.NewRecorder(), httptest.NewRequest(method, target, strings.NewReader(body))
	r.RemoteAddr = "127.0.0.1:50000"
	if len(header) == 2 {
		r.Header.Set(header[0], header[1])
	}
	handler.ServeHTTP(w, r)
	var problem struct{ Detail string }
	_ = json.Unmarshal(w.Body.Bytes(), &problem) // other answers have none
	fmt.Println(strings.TrimSpace(fmt.Sprint(w.Code, " ", problem.Detail)))
}
