// Package dashboard_test uses the dashboard in headless Chromium. If
// PAWL_TEST_SCREENSHOTS names a folder, every page is saved there as a picture.
package dashboard_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/pawl/pawl/internal/testserver"
	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/orchestrator"
	"github.com/pawl/pawl/orchestrator/admin"
	"github.com/pawl/pawl/persistence/sqlite"
	"github.com/pawl/pawl/states"
)

const (
	token    = "test-0123456789abcdef"
	patience = 2 * time.Minute
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// An order's data is the error that it fails with, if any.
var orderJob = jobs.Define("order", jobs.Handlers[string]{
	states.Pending: {Next: "UNPAID", Branches: []states.State{states.Pending}, Run: func(_ context.Context, job *jobs.Job[string]) error {
		if job.Data != "" && job.Attempt == 1 {
			return jobs.Permanent(errors.New(job.Data))
		}
		return nil
	}},
	"UNPAID":  {On: jobs.Signals{"paid": states.Finished, "declined": states.Pending}, After: time.Hour, Next: "EXPIRED", OnCancel: "EXPIRED"},
	"EXPIRED": {Next: states.Canceled},
})

// A browser is one tab on a dashboard that is mounted under a prefix.
type browser struct {
	*testing.T
	ctx     context.Context
	url     string
	orch    *orchestrator.Orchestrator
	down    atomic.Bool // the server drops every request
	agree   atomic.Bool // the answer to a question
	asked   chan string
	trouble chan string // what the console has shown
}

func newBrowser(t *testing.T) *browser {
	if testing.Short() {
		t.Skip("starts a browser")
	}
	b := &browser{T: t, asked: make(chan string, 10), trouble: make(chan string, 1000)}
	chromium, quiet := testserver.Tool(t, "chromium"), slog.New(slog.DiscardHandler)
	store := must(sqlite.Open(t.Context(), filepath.Join(t.TempDir(), "jobs.db")))
	t.Cleanup(func() { store.Close() })
	b.check(store.Migrate(t.Context()))
	b.orch = must(orchestrator.New(store, orchestrator.Config{Types: []jobs.Definition{orderJob}, Logger: quiet}))
	stopped := make(chan error)
	go func() { stopped <- b.orch.Run(t.Context()) }()
	t.Cleanup(func() { b.check(<-stopped) })

	handler := http.StripPrefix("/ops", must(admin.New(b.orch, admin.Config{
		Auth: admin.Tokens(admin.Token{Name: "on-call", Secret: token}), Logger: quiet, Forms: []admin.Form{orderForm},
	})))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if b.down.Load() {
			panic(http.ErrAbortHandler)
		}
		handler.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	b.url = server.URL + "/ops/"

	ctx, cancel := context.WithTimeout(context.Background(), 5*patience)
	t.Cleanup(cancel)
	// The browser can resolve no name, so nothing that it does leaves the machine.
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(chromium),
		chromedp.NoSandbox, chromedp.WSURLReadTimeout(patience), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))...)
	t.Cleanup(cancel)
	b.ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	b.do(chromedp.EmulateViewport(1280, 800))
	b.listen()
	return b
}

func (b *browser) listen() {
	console, dialogs := chromedp.Console(b.ctx), chromedp.Events(b.ctx, page.JavascriptDialogOpening)
	go func() {
		for message, err := range console {
			if err == nil && !strings.HasPrefix(message.Text, "Failed to load resource") && (message.Type == "error" || message.Type == chromedp.ConsoleException) {
				b.trouble <- message.Text
			}
		}
	}()
	go func() {
		for dialog, err := range dialogs {
			if err == nil {
				_, _ = chromedp.Call(b.ctx, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: b.agree.Load()})
				b.asked <- dialog.Message
			}
		}
	}()
	b.Cleanup(func() {
		for len(b.trouble) > 0 {
			b.Errorf("the console shows: %s", <-b.trouble)
		}
	})
}

func (b *browser) check(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (b *browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	b.check(chromedp.Do(b.ctx, steps...))
}

func (b *browser) open(target string) {
	b.Helper()
	b.do(chromedp.Navigate(b.url + target))
}

func (b *browser) signIn(target string) {
	b.Helper()
	b.open(target)
	b.do(chromedp.SendKeys(chromedp.CSS("[name=token]"), token+"\r"))
	b.sees("Sign out")
}

func (b *browser) click(selector string) {
	b.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

// until waits for an expression to hold, through any loads of pages.
func (b *browser) until(expression string) {
	b.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		holds, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool](`document.readyState === "complete" && Boolean(`+expression+`)`))
		if holds {
			return
		} else if time.Now().After(deadline) {
			text, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string]("document.body.innerText"))
			b.Fatalf("still waiting until %s (%v) on:\n%s", expression, err, text)
		}
	}
}

func (b *browser) sees(text string) {
	b.Helper()
	b.until(fmt.Sprintf("document.body.innerText.includes(%q)", text))
}

// add returns the id of a new job once it has come to rest.
func (b *browser) add(failure string, options ...jobs.Option) string {
	id := must(b.orch.Add(b.ctx, orderJob.New(failure, options...))).ID
	for job, err := range b.orch.Watch(b.ctx, id) {
		if b.check(err); job.Phase != jobs.Ready && job.Phase != jobs.Running {
			break
		}
	}
	return id
}
