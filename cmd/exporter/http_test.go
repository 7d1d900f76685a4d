package main

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
)

const (
	fullToken = "full-0123456789abcdef"
	readToken = "read-0123456789abcdef"

	httpConfig = `
http:
  trace_url: http://localhost:16686/trace/
  tokens:
    on-call: {secret: ` + fullToken + `}
    viewer: {secret: ` + readToken + `, read_only: true}
sources:
  closed: {url: ":memory:"}
  open: {url: ":memory:", allow_queries: true}
destinations: {local: {dir: secret-folder}}
reports:
  echo:
    source: closed
    query: "SELECT :n AS n, :word AS word"
    params: {n: {type: int}, word: {default: hello}}
    destination: local
    file: "größe {job}.csv"
  any: {source: open, destination: local}
`
)

// A service is a command that serves HTTP in this process.
type service struct {
	t     *testing.T
	url   string
	token string
	stop  func()
}

func startService(t *testing.T, args ...string) service {
	ctx, cancel := context.WithCancel(t.Context())
	output, out := io.Pipe()
	status := make(chan int, 1)
	go func() {
		status <- execute(ctx, append(args, "--listen", "127.0.0.1:0"), out, out)
		out.Close()
	}()
	s := service{t: t, token: fullToken, stop: sync.OnceFunc(func() {
		http.DefaultClient.CloseIdleConnections()
		if cancel(); <-status != 0 {
			t.Errorf("%q failed", args)
		}
	})}
	t.Cleanup(s.stop)
	for lines := bufio.NewScanner(output); s.url == ""; s.url = regexp.MustCompile(`http://127[\d.:]+`).FindString(lines.Text()) {
		if !lines.Scan() {
			t.Fatal("it never said where it listens")
		}
		t.Log(lines.Text())
	}
	go func() { _, _ = io.Copy(io.Discard, output) }()
	return s
}

type httpReply struct {
	outcome
	status int
	header http.Header
	path   string // after redirects
}

func (s service) try(route, body string, headers ...string) httpReply {
	s.t.Helper()
	method, path, _ := strings.Cut(route, " ")
	request, err := http.NewRequest(method, s.url+path, strings.NewReader(body))
	if err != nil {
		s.t.Fatal(err)
	}
	request.Header.Set("Authorization", "Bearer "+s.token)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		s.t.Fatal(err)
	}
	return httpReply{outcome{t: s.t, stdout: string(text)}, response.StatusCode, response.Header, response.Request.URL.Path}
}

func (s service) want(status int, route, body string, headers ...string) httpReply {
	s.t.Helper()
	reply := s.try(route, body, headers...)
	if reply.status != status {
		s.t.Fatalf("%s: status %d, want %d:\n%s", route, reply.status, status, reply.stdout)
	}
	return reply
}

// finish waits for the job that a reply is about, and returns its path in the API.
func (s service) finish(reply httpReply) string {
	s.t.Helper()
	path := "/api/v1/jobs/" + regexp.MustCompile(`[0-9a-f]{8}-[0-9a-f-]{27}`).FindString(reply.stdout)
	s.want(200, "GET "+path+"/events", "").prints("event: end", `"status":"FINISHED"`)
	return path
}

func TestAReportIsListedSubmittedAndDownloaded(t *testing.T) {
	inEmptyFolder(t, map[string]string{defaultConfig: httpConfig})
	s := startService(t, "serve")
	list := s.want(200, "GET /api/v1/reports", "").prints(`"name":"any"`, `"allow_queries":true`, `"name":"echo"`, `"type":"int"`)
	if strings.Contains(list.stdout, "SELECT") || strings.Contains(list.stdout, "secret-folder") {
		t.Errorf("the list tells too much: %s", list.stdout)
	}
	const submit, order = "POST /api/v1/reports/echo/jobs", `{"params":{"n":9007199254740993}}`
	job := s.finish(s.want(201, submit, order, "Idempotency-Key", "k"))
	if again := s.finish(s.want(200, submit, order, "Idempotency-Key", "k")); again != job {
		t.Errorf("the same key made %s and %s", job, again)
	}
	s.token = readToken
	s.want(403, submit, order)
	file := s.want(200, "GET "+job+"/file", "")
	if name := file.header.Get("Content-Disposition"); file.stdout != "n,word\r\n9007199254740993,hello\r\n" || !strings.HasPrefix(name, "attachment; filename*=utf-8''gr%C3%B6") {
		t.Errorf("got %q as %s", file.stdout, name)
	}

	names, _ := filepath.Glob("secret-folder/*.csv")
	if err := os.WriteFile(names[0], []byte("someone else's"), 0o666); err != nil {
		t.Fatal(err)
	}
	s.want(404, "GET "+job+"/file", "").prints("another file")
	os.Remove(names[0])
	s.want(404, "GET "+job+"/file", "").prints("removed")
	s.want(200, "GET /openapi.json", "").prints("/api/v1/reports/{name}/jobs")
}

func TestCallersOnlyNameThings(t *testing.T) {
	inEmptyFolder(t, map[string]string{defaultConfig: httpConfig})
	s := startService(t, "serve")
	for fields, cause := range map[string]string{
		`"query":"SELECT 1"`:               "takes no other",
		`"channels":["http://localhost/"]`: "no channel",
		`"source":"other.db"`:              "source",
		`"file":{"name":"../x"}`:           "file",
		`"work":{"spool":"x"}`:             "work",
	} {
		s.want(422, "POST /api/v1/reports/echo/jobs", `{"params":{"n":1},`+fields+`}`).prints(cause)
		job := `{"type":"export","data":{"report":"echo","params":{"n":1},` + fields + `}}`
		s.want(422, "POST /api/v1/jobs", job).prints(cause)
		s.want(422, "PUT /api/v1/schedules/s", `{"every":"1s","job":`+job+`}`).prints(cause)
	}
	s.want(404, "POST /api/v1/reports/ecko/jobs", "").prints("any, echo")
	s.want(422, "POST /api/v1/reports/echo/jobs", "").prints("needs a value")
	s.want(422, "POST /api/v1/jobs", `{"type":"export-once"}`).prints("exporter run")
	s.want(200, "GET /api/v1/jobs", "").prints(`{"jobs":[]}`)

	job := s.finish(s.want(201, "POST /api/v1/jobs", `{"type":"export","data":{"report":"any","query":"SELECT 7 AS n"}}`))
	s.want(200, "GET "+job+"/file", "").prints("n\r\n7\r\n")
}

func TestTheFormRunsAReportAndItsPageOffersTheFile(t *testing.T) {
	inEmptyFolder(t, map[string]string{defaultConfig: httpConfig})
	s, form := startService(t, "serve"), []string{"Content-Type", "application/x-www-form-urlencoded"}
	s.want(200, "GET /run/echo", "").prints(`name="param.n" type="number"`, `name="param.word" type="text" value="hello"`)
	s.want(422, "POST /run/echo", "param.n=1.5", form...).prints("not a whole number")
	page := s.want(200, "POST /run/echo", "param.n=2&param.word=", form...)
	job := s.finish(page)
	s.want(200, "GET "+page.path, "").prints(`href="`+job[1:]+`/file">Download (1 row, `, `href="http://localhost:16686/trace/`)
	s.want(200, "GET "+job+"/file", "").prints("2,hello")
}

func TestMetricsNeedATokenAndHealthDoesNot(t *testing.T) {
	inEmptyFolder(t, map[string]string{defaultConfig: httpConfig})
	s := startService(t, "serve")
	done := s.finish(s.want(201, "POST /api/v1/reports/echo/jobs", `{"params":{"n":1}}`, "Idempotency-Key", "private-key"))
	s.want(201, "POST /api/v1/reports/any/jobs", `{"query":"SELECT * FROM lost"}`)
	eventually(t, "there is a dead letter", func() bool { return strings.Contains(s.try("GET /api/v1/counts", "").stdout, `"reason"`) })
	s.want(204, "POST /api/v1/queues/default/pause", "")
	s.want(201, "POST /api/v1/reports/echo/jobs", `{"params":{"n":1}}`)

	s.token = readToken
	metrics := s.want(200, "GET /metrics", "").prints(
		`pawl_backlog{phase="ready",queue="default",state="PENDING",type="export"} 1`,
		`pawl_dead_letters{queue="default",reason="permanent",type="export"} 1`,
		`pawl_handler_duration_seconds_count{state="LOADED",type="export"} 1`,
		"pawl_leases_lost_total 0",
		`pawl_oldest_ready_seconds{queue="default"}`,
		`pawl_transitions_total{cause="ran",state="PENDING",to="LOADED",type="export"} 1`,
		`pawl_wait_duration_seconds_count{state="PENDING",type="export"}`).stdout
	if strings.Contains(metrics, filepath.Base(done)) || strings.Contains(metrics, "private-key") {
		t.Error("a label holds an id or a key")
	}
	s.token = ""
	s.want(401, "GET /metrics", "")
	s.want(200, "GET /healthz", "")
	s.want(200, "GET /readyz", "")

	store, err := new(app).openStore(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	for _, step := range []struct {
		rename string
		ready  int
	}{{"pawl_revision RENAME TO away", 503}, {"away RENAME TO pawl_revision", 200}} {
		if _, err := store.DB().Exec("ALTER TABLE " + step.rename); err != nil {
			t.Fatal(err)
		}
		s.want(step.ready, "GET /readyz", "")
		s.want(200, "GET /healthz", "")
	}
}

func TestServeRefusesToBeOpenToOtherMachines(t *testing.T) {
	inEmptyFolder(t, map[string]string{"weak.yaml": "http:\n  tokens: {a: {secret: hunter2}}\n"})
	for _, address := range []string{":0", "0.0.0.0:0", "[::]:0"} {
		command(t, exitMisuse, "serve", "--listen", address).says("needs a token", "EXPORTER_TOKEN")
	}
	command(t, exitMisuse, "serve", "--listen", "8080").says("HOST:PORT")
	command(t, exitMisuse, "check", "--config", "weak.yaml").says("weak.yaml:", "at least 16")
	if _, err := os.Stat(defaultDB); err == nil {
		t.Error("a job store was made")
	}
	t.Setenv("EXPORTER_READ_TOKEN", readToken)
	s := startService(t, "serve")
	s.want(401, "GET /api/v1/jobs", "")
	s.token = readToken
	s.want(200, "GET /api/v1/jobs", "")
	s.want(403, "POST /api/v1/jobs", "{}")
	command(t, exitFailed, "serve", "--listen", strings.TrimPrefix(s.url, "http://")).says("--listen")
}

func TestStoppingEndsOpenStreamsCleanly(t *testing.T) {
	inEmptyFolder(t, map[string]string{defaultConfig: httpConfig[strings.Index(httpConfig, "sources:"):]})
	s := startService(t, "serve")
	id := strings.TrimSpace(command(t, 0, "submit", "echo", "--param", "n=1", "--delay", "1h").stdout)
	response, err := http.Get(s.url + "/api/v1/jobs/" + id + "/events")
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	s.stop()
	if events, err := io.ReadAll(response.Body); err != nil || !strings.Contains(string(events), id) {
		t.Errorf("the stream gave %q, %v", events, err)
	}
}

func TestTheDemosDashboardHasWaitingAndFailingJobs(t *testing.T) {
	inEmptyFolder(t, nil)
	for range 2 { // the second finds the store of the first
		s := startService(t, "demo", "--serve")
		eventually(t, "jobs wait, have died and have finished", func() bool {
			counts := s.want(200, "GET /api/v1/counts", "").stdout
			return strings.Contains(counts, `"waiting"`) && strings.Contains(counts, `"permanent"`) && strings.Contains(counts, `"FINISHED"`)
		})
		s.want(200, "GET /", "").prints("Queue archive is paused")
		s.stop()
	}
}
