package admin

import (
	"cmp"
	"encoding/json"
	"fmt"
	"log/slog"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/pawl/pawl/internal/calendar"
	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/orchestrator"
	"github.com/pawl/pawl/persistence/sqlite"
	"github.com/pawl/pawl/states"
)

// A stillSite has no node, so only requests change its jobs.
type stillSite struct {
	orch    *orchestrator.Orchestrator
	handler *Handler
	order   *jobs.Type[int]
}

func newStillSite(f *testing.F) stillSite {
	store := must(sqlite.Open(f.Context(), filepath.Join(f.TempDir(), "jobs.db")))
	f.Cleanup(func() { store.Close() })
	if err := store.Migrate(f.Context()); err != nil {
		f.Fatal(err)
	}
	order := jobs.Define("order", jobs.Handlers[int]{states.Pending: {On: jobs.Signals{"paid": states.Finished}}})
	quiet := slog.New(slog.DiscardHandler)
	orch := must(orchestrator.New(store, orchestrator.Config{Types: []jobs.Definition{order}, Logger: quiet}))
	return stillSite{orch, must(New(orch, Config{Auth: testTokens, Logger: quiet})), order}
}

// call holds what is true of every answer: bad input is never the server's fault, a
// refusal of the API is a problem that says why, and text stays text.
func (s stillSite) call(t *testing.T, route, query, body string, headers ...string) reply {
	t.Helper()
	method, path, _ := strings.Cut(route, " ")
	w, r := httptest.NewRecorder(), httptest.NewRequest(method, path, strings.NewReader(body))
	r.URL.RawQuery = query
	r.Header.Set("Authorization", "Bearer "+fullToken)
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	s.handler.ServeHTTP(w, r)
	got := reply{t, w.Code, w.Header(), r.URL, w.Body.String()}
	switch isAPI := strings.HasPrefix(path, apiRoot); {
	case got.status >= 500 || strings.Contains(got.header.Get("Set-Cookie"), "did+not+answer"):
		t.Fatalf("%s?%s with %q: %d %s", route, query, body, got.status, got.body)
	case isAPI && got.status >= 400:
		got.isProblem(decode[struct{ Status int }](got).Status, `"detail"`)
	case !isAPI:
		got.lacks("<b id=", "ZgotmplZ")
	}
	return got
}

func (s stillSite) all(t *testing.T) []jobs.Info {
	return must(s.orch.List(t.Context(), orchestrator.Filter{})).Jobs
}

func (s stillSite) clear(t *testing.T) {
	for _, job := range s.all(t) {
		_ = s.orch.Cancel(t.Context(), job.ID) // it may have ended
		if err := s.orch.Delete(t.Context(), job.ID); err != nil {
			t.Fatal(err)
		}
	}
	for _, queue := range must(s.orch.Queues(t.Context())) {
		if err := s.orch.DeleteQueue(t.Context(), queue.Name); err != nil {
			t.Fatal(err)
		}
	}
}

// FuzzListQuery holds that a query is refused, or else lists just the jobs that meet all of it.
func FuzzListQuery(f *testing.F) {
	s := newStillSite(f)
	for _, options := range [][]jobs.Option{
		nil, {jobs.Queue("a"), jobs.Label("k", "1")}, {jobs.Queue("b"), jobs.Label("k", "1"), jobs.Label("l", "a,b=c"), jobs.Delay(time.Hour)},
		{jobs.Unique("u"), jobs.OrderKey("o")}, {jobs.Queue(markup), jobs.Label("k", markup)},
	} {
		must(s.orch.Add(f.Context(), s.order.New(0, options...)))
	}
	for _, seed := range []string{
		"", "queue=a&type=order", "label=k=1&label=l=a,b=c", "label=k=1&label=k=2", "label=", "phase=scheduled&status=PENDING", "unique_key=u&order_key=o",
		"limit=2", "limit=0", "cursor=ffffffff-0000-0000-0000-000000000000", "queue=%zz", "queue=a;type=b", "queue=a&queue=b", "queue=%00", "reason=expired",
		"parent=x&schedule=y", "q=k%3D1", "q=" + url.QueryEscape(markup), "status=" + url.QueryEscape(markup), "period=7d",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, raw string) {
		s.call(t, "GET /jobs", raw, "")
		s.call(t, "GET /dead", raw, "")
		r := s.call(t, "GET /api/v1/jobs", raw, "")
		if r.status != http.StatusOK {
			return
		}
		query, err := url.ParseQuery(raw)
		if err != nil {
			t.Fatalf("%q is accepted", raw)
		}
		want := slices.DeleteFunc(s.all(t), func(job jobs.Info) bool {
			has := url.Values{
				"type": {job.Type}, "queue": {job.Queue}, "status": {string(job.Status)}, "phase": {string(job.Phase)},
				"unique_key": {job.UniqueKey}, "order_key": {job.OrderKey}, "label": shownLabels(job),
			}
			for name, values := range query {
				for _, value := range values {
					if value != "" && name != "limit" && !slices.Contains(has[name], value) && (name != "cursor" || job.ID >= value) {
						return true
					}
				}
			}
			return false
		})
		limit := must(strconv.Atoi(cmp.Or(query.Get("limit"), "50")))
		got := decode[jobList](r)
		if !slices.EqualFunc(got.Jobs, want[:min(limit, len(want))], func(a, b jobs.Info) bool { return a.ID == b.ID }) || (got.Next != "") != (len(want) > limit) {
			t.Fatalf("%q matches %d jobs, and lists %s", raw, len(want), r.body)
		}
	})
}

// FuzzAddJob holds that a refused add stores nothing, and that any other stores what was sent, once.
func FuzzAddJob(f *testing.F) {
	s := newStillSite(f)
	for _, seed := range []string{
		`{"type":"order"}`, `{"type":"order","data":{"n": 9007199254740993},"queue":"q","priority":-3,"labels":{"k":"v"}}`,
		`{"type":"order","delay":"1d2h","ttl":"90s","order_key":"o"}`, `{"type":"order","at":"2070-01-01T00:00:00+01:00","unique_key":"u"}`,
		`{"type":"order","at":"0000-01-01T00:00:00Z"}`, `{"type":"order","at":"9999-12-31T23:59:59-23:59"}`, `{"type":"order","data":1e999}`,
		`{"type":"order","data":"\ud800"}`, "{\"type\":\"order\",\"data\":\"\xff\"}", `{"type":"\u0000"}`, `{"type":"order","labels":{"k":null}}`, `null`, ``,
	} {
		f.Add(seed, "")
		f.Add(seed, "key")
	}
	f.Fuzz(func(t *testing.T, body, key string) {
		defer s.clear(t)
		r := s.call(t, "POST /api/v1/jobs", "", body, "Idempotency-Key", key)
		stored := s.all(t)
		if r.status != http.StatusCreated {
			if r.status < 400 || len(stored) > 0 {
				t.Fatalf("%q: status %d, and %d jobs", body, r.status, len(stored))
			}
			return
		}
		var sent newJob
		if err := json.Unmarshal([]byte(body), &sent); err != nil || len(stored) != 1 {
			t.Fatalf("%q made %d jobs: %v", body, len(stored), err)
		}
		job := stored[0]
		delay, _ := calendar.ParseDuration(sent.Delay) // none is zero
		if key != "" {
			delete(job.Labels, digestLabel)
		}
		due := cmp.Or(job.WakeAt, time.Now()).Add(time.Second) // a blocked job does not show when it is due
		if job.Phase != jobs.Blocked && (due.Before(sent.At) || due.Before(job.CreatedAt.Add(delay))) ||
			string(job.Data) != string(orNull(sent.Data)) || job.Queue != cmp.Or(sent.Queue, orchestrator.DefaultQueue) || job.Priority != sent.Priority ||
			job.UniqueKey != cmp.Or(sent.UniqueKey, key) || job.OrderKey != sent.OrderKey || !maps.Equal(job.Labels, sent.Labels) {
			t.Fatalf("%q is stored as %+v", body, job)
		}
		s.call(t, "GET /jobs/"+job.ID, "", "").is(200)
		if job.UniqueKey != "" {
			s.call(t, "POST /api/v1/jobs", "", body, "Idempotency-Key", key).is(200, job.ID)
		}
	})
}

// FuzzButtons holds that a form leads back into the dashboard, that one which fails
// changes nothing, and that the pages can show whatever it has stored.
func FuzzButtons(f *testing.F) {
	s := newStillSite(f)
	buttons := []string{"update-queue", "pause-queue", "signal-job", "reschedule-job", "cancel-job", "retry-dead", "run-schedule"}
	for _, seed := range []string{
		"name=q&max_running=3&max_length=5&rate=0.5&ttl=2d&back=queues", "name=q&rate=NaN", "name=q&max_length=99999999999", "name=q&ttl=1ns",
		"name=" + url.QueryEscape(markup), "name=%00", "name=%zz", "back=//example.com", "back=jobs/../../x", "back=%252e%252e/x", "back=a%0d%0ab",
	} {
		f.Add(uint8(0), seed)
	}
	for i := range buttons {
		f.Add(uint8(i), `name=default&signal=paid&payload={"a":1}&type=order&group=1&back=jobs%3Fqueue%3D..`)
	}
	f.Fuzz(func(t *testing.T, button uint8, form string) {
		defer s.clear(t)
		id := must(s.orch.Add(t.Context(), s.order.New(0, jobs.Delay(time.Hour)))).ID
		state := func() string {
			return fmt.Sprint(s.call(t, "GET /api/v1/queues", "", "").is(200).body, s.call(t, "GET /api/v1/jobs", "", "").is(200).body)
		}
		before, path := state(), "/do/"+buttons[int(button)%len(buttons)]
		r := s.call(t, "POST "+path, "id="+id, form, "Content-Type", "application/x-www-form-urlencoded")
		if r.status == http.StatusSeeOther {
			// A browser takes %2e for a dot and \ for /, and drops tabs and line breaks.
			target := strings.NewReplacer("%2e", ".", "%2E", ".", `\`, "/", "\t", "", "\r", "", "\n", "").Replace(r.header.Get("Location"))
			if to, err := must(url.Parse("http://localhost" + prefix + path)).Parse(target); err != nil || !strings.HasPrefix(to.String(), "http://localhost"+prefix+"/") {
				t.Fatalf("%q leads to %q: %v", form, target, err)
			}
		}
		cookie, _, _ := strings.Cut(r.header.Get("Set-Cookie"), ";")
		if after := state(); after != before && !strings.HasPrefix(cookie, noticeCookie+"=false") {
			t.Fatalf("%q failed, and changed %s to %s", form, before, after)
		}
		s.call(t, "GET /queues", "", "", "Cookie", cookie).is(200)
	})
}
