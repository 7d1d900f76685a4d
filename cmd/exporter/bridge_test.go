package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	amqp "github.com/rabbitmq/amqp091-go"
	"github.com/redis/go-redis/v9"

	"github.com/pawl/pawl/internal/testserver"
	"github.com/pawl/pawl/orchestrator"
)

const bridgedReport = `sources: {shop: {url: ":memory:"}}
destinations: {local: {dir: out}}
reports:
  echo: {source: shop, destination: local, query: "SELECT :n AS n", params: {n: {type: int}}, file: "{param.n}.jsonl"}
bridges:
`

func TestBridgesSubmitReports(t *testing.T) {
	redisServer, rabbitServer := testserver.Redis(t), testserver.RabbitMQ(t)
	inEmptyFolder(t, map[string]string{defaultConfig: bridgedReport + fmt.Sprintf(`
  requests: {redis: %[1]q, list: requests, from: right, report: echo, id_field: id, dead_letters: rejects}
  due: {redis: %[1]q, sorted_set: due, report: echo, param: n}
  orders: {rabbitmq: %[2]q, queue: orders, report: echo, ignore_unknown_fields: true}
`, redisServer.URL, rabbitServer.URL)})
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	command(t, exitFailed, "check").prints("ok      bridges.requests", "ok      bridges.due", "FAILED  bridges.orders", "no queue 'orders'")

	conn, err := amqp.Dial(rabbitServer.URL)
	must(err)
	defer conn.Close()
	channel, err := conn.Channel()
	must(err)
	_, err = channel.QueueDeclare("orders", true, false, false, false, nil)
	must(err)
	must(channel.Publish("", "orders", false, false, amqp.Publishing{Body: []byte(`{"n":3,"extra":{"a":[1]}}`)}))
	command(t, 0, "check")

	client := redis.NewClient(&redis.Options{Addr: redisServer.Addr})
	defer client.Close()
	bad := []string{`{"n":"many"}`, `{"n":4,"typo":1}`, `{}`, `4`, `null`}
	must(client.LPush(t.Context(), "requests", bad).Err())
	must(client.LPush(t.Context(), "requests", `{"id":"a","n":9007199254740993,"traceparent":""}`, `{"id":"a","n":5}`).Err())
	must(client.ZAdd(t.Context(), "due", redis.Z{Member: "2"}).Err())

	stop := startServing(t)
	eventually(t, "three reports are made", func() bool {
		files, _ := filepath.Glob("out/[0-9]*.jsonl")
		return len(files) >= 3
	})
	stop()
	for _, n := range []string{"9007199254740993", "2", "3"} {
		wantFile(t, "out/"+n+".jsonl", `{"n":`+n+"}\n")
	}
	if page, err := openOrchestrator(t).List(t.Context(), orchestrator.Filter{}); len(page.Jobs) != 3 {
		t.Errorf("%d jobs, want 3 (%v)", len(page.Jobs), err)
	}
	if got := client.LRange(t.Context(), "rejects", 0, -1).Val(); fmt.Sprint(got) != fmt.Sprint(bad) {
		t.Errorf("the dead letters are %q", got)
	}
}

func TestAWrongBridgeIsRefusedAtItsLine(t *testing.T) {
	const onRedis, onRabbit = `report: echo, redis: "redis://127.0.0.1:1", `, `report: echo, rabbitmq: "amqp://127.0.0.1:1", `
	for settings, want := range map[string]string{
		`report: echo`:                           "give one of redis and rabbitmq",
		`report: ecko`:                           `did you mean "echo"?`,
		onRedis:                                  "give one of list and sorted_set",
		onRedis + `list: a, param: m`:            `there is no parameter "m"`,
		onRedis + `list: a, from: top`:           `not the "top"`,
		onRedis + `list: a, prefetch: 1`:         "are for rabbitmq",
		onRedis + `sorted_set: a, from: left`:    "from is for a list",
		onRabbit:                                 "queue's name is missing",
		onRabbit + `list: a`:                     "are for redis",
		`redis: "redis://:hunter2@h:x", list: a`: "must look like redis://",
		`rabbitmq: "amqp://u:hunter2@h:x"`:       "must look like amqp://",
	} {
		inEmptyFolder(t, map[string]string{defaultConfig: bridgedReport + "  b: {" + settings + "}\n"})
		if got := command(t, exitMisuse, "check", "--offline").says("exporter.yaml:6: bridges.b", want); strings.Contains(got.stderr, "hunter2") {
			t.Errorf("the password is in %s", got.stderr)
		}
	}
}
