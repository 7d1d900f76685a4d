package bridge_test

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/pawl/pawl/internal/testserver"
	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/orchestrator/bridge"
	"github.com/pawl/pawl/orchestrator/bridge/redisbridge"
	"github.com/pawl/pawl/states"
)

func redisSetUp(t *testing.T, kind string, flags ...string) (*site, stream, *redis.Client) {
	t.Helper()
	t.Parallel()
	in := newStream(t, kind, testserver.Redis(t, flags...))
	return newSite(t), in, in.producer.(*redisProducer).Client
}

func TestListIsReadFromTheRight(t *testing.T) {
	s, in, client := redisSetUp(t, redisList)
	s.bridge(bridge.Config{Source: redisbridge.List{Client: client, Key: in.name, From: redisbridge.Right, DeadLetters: "rejects"}})
	check(t, client.LPush(t.Context(), in.name, append([]string{"bad"}, events(0, 700)...)).Err())
	s.awaitJobs(700)
	s.wantEvents(700)
	equal(t, "dead letter", client.LIndex(t.Context(), "rejects", 0).Val(), "bad")
}

func TestIdleListBridgeBlocks(t *testing.T) {
	s, in, client := redisSetUp(t, redisList)
	s.bridge(bridge.Config{Source: in.source(t, in.url)})
	await(t, "a blocked read", func() bool { return strings.Contains(client.Info(t.Context(), "clients").Val(), "blocked_clients:1") })
}

func TestOneOrderKeyRunsInListOrderWithSeveralNodes(t *testing.T) {
	s, in, _ := redisSetUp(t, redisList)
	const total, keys = 900, 6
	var mu sync.Mutex
	ran := map[string][]int{}
	var count atomic.Int64
	background(t, s.connect(s.url, jobs.Define("event", jobs.Handlers[event]{states.Pending: {
		Next: states.Finished,
		Run: func(_ context.Context, job *jobs.Job[event]) error {
			mu.Lock()
			defer mu.Unlock()
			ran[job.Data.Key] = append(ran[job.Data.Key], job.Data.N)
			count.Add(1)
			return nil
		},
	}})).Run)

	start := func() func() {
		source, release := newSource(in.kind, in.url, in.name, time.Second)
		t.Cleanup(func() { _ = release() })
		return s.bridgeInto(s.connect(s.url), bridge.Config{Source: source, IDField: "n"})
	}
	nodes := []func(){start(), start(), start()}
	for n := range total {
		in.send(fmt.Sprintf(`{"n":%d,"key":"k%d"}`, n, n%keys))
		if n%100 == 99 {
			nodes[0]()
			nodes = append(nodes[1:], start())
		}
	}
	await(t, "every job to run", func() bool { return count.Load() >= total })
	mu.Lock()
	defer mu.Unlock()
	for k := range keys {
		for i, n := range ran[fmt.Sprint("k", k)] {
			if n != k+i*keys {
				t.Fatalf("key %d ran event %d in place %d", k, n, i)
			}
		}
	}
}

// A node freezes with a batch in hand. When it thaws, the list of taken
// messages holds someone else's, which it must not drop.
func TestNodeThatLostTheLeaseDropsNothing(t *testing.T) {
	t.Parallel()
	in := newStream(t, redisList, testserver.Redis(t))
	client := in.producer.(*redisProducer).Client
	source := redisbridge.List{Client: client, Key: in.name}
	// hold starts a node that keeps its batch until thawed, and then accepts it.
	hold := func() (thaw func()) {
		got, thawed := make(chan struct{}), make(chan struct{})
		ctx, cancel := context.WithCancel(t.Context())
		stop := background(t, func(context.Context) error {
			_ = source.Consume(ctx, func(_ context.Context, batch []bridge.Message) []error {
				close(got)
				<-thawed
				return make([]error, len(batch))
			})
			return nil
		})
		<-got
		return func() { cancel(); close(thawed); stop() }
	}
	in.send("first")
	thawFrozen := hold()
	check(t, client.Del(t.Context(), "{"+in.name+"}:lease").Err()) // as if it had run out
	hold()()
	in.send("second")
	thawLive := hold()

	thawFrozen()
	equal(t, "messages left after the frozen node settled", in.backlog(), 1)
	thawLive()
	equal(t, "messages left", in.backlog(), 0)
}

func TestLostRepliesFromRedisLoseAndRepeatNothing(t *testing.T) {
	s, in, _ := redisSetUp(t, redisList)
	network := testserver.NewProxy(t, in.url)
	var dropped <-chan struct{}
	lose := make(chan struct{}, 1)
	stop := s.bridge(bridge.Config{Source: in.source(t, network.URL), NewRequest: func(m bridge.Message) (jobs.Request, error) {
		if string(m.Body) == `{"id":600,"n":600}` {
			dropped = network.DropReply([]byte("\r\n500\r\n")) // the settling of this batch
			lose <- struct{}{}
		}
		return mapEvent(m)
	}})
	in.send(events(0, 1)...)
	s.awaitJobs(1)
	check(t, in.producer.(*redisProducer).RPush(t.Context(), in.name, events(1, 1600)).Err())
	<-lose
	<-dropped
	s.awaitJobs(1600)
	<-network.DropReply([]byte("\r\nleft\r\n")) // a take, or the wait before it
	in.send(events(1600, 1610)...)
	s.awaitJobs(1610)
	stop()
	s.wantEvents(1610)
}

func TestNodeWithoutADatabaseGivesWay(t *testing.T) {
	s, in, client := redisSetUp(t, redisList)
	database := testserver.NewProxy(t, s.url)
	cutOff := s.connect(database.URL)
	database.Refuse()
	config := bridge.Config{Source: redisbridge.List{Client: client, Key: in.name, Lease: time.Second}, IDField: "id"}
	in.send(events(0, 5)...)
	s.bridgeInto(cutOff, config)
	s.awaitLog("cannot add jobs")
	s.bridge(config)
	s.awaitJobs(5)
	s.wantEvents(5)
}

func TestFullRedisIsDrained(t *testing.T) {
	for _, kind := range []string{redisList, redisSet} {
		t.Run(kind, func(t *testing.T) {
			s, in, client := redisSetUp(t, kind)
			in.send(append(events(0, 20), "bad")...)
			check(t, client.ConfigSet(t.Context(), "maxmemory", "1").Err())
			s.bridge(bridge.Config{Source: in.source(t, in.url)})
			await(t, "an empty key", func() bool { return in.backlog() == 0 })
			s.wantEvents(20)
			equal(t, "dead letters", len(in.deadLetters()), 1)
		})
	}
}

func TestKeyOfTheWrongTypeIsReportedAndLeftAlone(t *testing.T) {
	s, in, client := redisSetUp(t, redisList)
	in.send(`{}`, "bad")
	check(t, client.Set(t.Context(), "text", "x", 0).Err())
	stop := s.bridge(bridge.Config{Source: redisbridge.List{Client: client, Key: in.name, DeadLetters: "text"}})
	s.awaitLog("WRONGTYPE")
	stop()
	equal(t, "messages left", in.backlog(), 2)
	equal(t, "jobs", len(s.jobs()), 0)
}

func TestRedisCluster(t *testing.T) {
	s, in, node := redisSetUp(t, redisList, "--cluster-enabled", "yes", "--cluster-announce-ip", "127.0.0.1")
	check(t, node.Do(t.Context(), "CLUSTER", "ADDSLOTSRANGE", 0, 16383).Err())
	await(t, "the cluster", func() bool { return strings.Contains(node.ClusterInfo(t.Context()).Val(), "cluster_state:ok") })
	cluster := redis.NewClusterClient(&redis.ClusterOptions{Addrs: []string{node.Options().Addr}})
	t.Cleanup(func() { _ = cluster.Close() })
	for n, key := range []string{in.name, "app:{tagged}:events"} {
		s.bridge(bridge.Config{Source: redisbridge.List{Client: cluster, Key: key}})
		check(t, cluster.RPush(t.Context(), key, "bad", events(n, n+1)[0]).Err())
		s.awaitJobs(n + 1)
	}
	s.wantEvents(2)
}

func TestSortedSetMemberBecomesAJobWhenDue(t *testing.T) {
	s, in, client := redisSetUp(t, redisSet)
	due := time.Now().Add(2 * time.Second).Truncate(time.Millisecond)
	later := due.Add(time.Hour)
	check(t, client.ZAdd(t.Context(), in.name,
		redis.Z{Member: "0", Score: 0},
		redis.Z{Member: "1", Score: float64(due.UnixMilli())},
		redis.Z{Member: "2", Score: float64(due.UnixMilli()+100) / 1000},
		redis.Z{Member: `"3"`, Score: float64(due.UnixMilli() + 200)},
		redis.Z{Member: "4", Score: float64(later.Unix())},
		redis.Z{Member: "5", Score: float64(later.UnixMilli())},
	).Err())
	stop := s.bridge(bridge.Config{Source: in.source(t, in.url), NewRequest: func(m bridge.Message) (jobs.Request, error) {
		n, err := strconv.Atoi(string(m.Body))
		if n > 0 && time.Now().Before(due) {
			t.Errorf("member %d was read early", n)
		}
		return eventJob.New(event{N: n}), err
	}})
	s.awaitJobs(4)

	equal(t, "members withdrawn", client.ZRem(t.Context(), in.name, "5").Val(), 1)
	check(t, client.ZAdd(t.Context(), in.name, redis.Z{Member: "4", Score: float64(time.Now().Unix())}).Err())
	s.awaitJobs(5)
	stop()
	s.wantEvents(5)
	equal(t, "members left", in.backlog(), 0)
}
