package bridge_test

import (
	"context"
	"crypto/rand"
	"testing"
	"time"

	amqp "github.com/rabbitmq/amqp091-go"
	"github.com/redis/go-redis/v9"

	"github.com/pawl/pawl/internal/testserver"
	"github.com/pawl/pawl/orchestrator/bridge"
	"github.com/pawl/pawl/orchestrator/bridge/rabbitbridge"
	"github.com/pawl/pawl/orchestrator/bridge/redisbridge"
)

// The kinds of source.
const (
	redisList = "list"
	redisSet  = "sorted-set"
	rabbit    = "rabbitmq"
)

var kinds = []string{redisList, redisSet, rabbit}

func startBroker(tb testing.TB, kind string) *testserver.Broker {
	tb.Helper()
	if kind == rabbit {
		return testserver.RabbitMQ(tb)
	}
	return testserver.Redis(tb)
}

// newSource reads the named key or queue. The function releases its client.
func newSource(kind, url, name string, lease time.Duration) (bridge.Source, func() error) {
	if kind == rabbit {
		return rabbitbridge.Queue{URL: url, Name: name}, func() error { return nil }
	}
	client := redisClient(url)
	if kind == redisSet {
		return redisbridge.SortedSet{Client: client, Key: name, Lease: lease}, client.Close
	}
	return redisbridge.List{Client: client, Key: name, Lease: lease}, client.Close
}

func redisClient(url string) *redis.Client {
	options, err := redis.ParseURL(url)
	if err != nil {
		panic(err)
	}
	return redis.NewClient(options)
}

// producer is what a team has before it meets Pawl: a plain client.
type producer interface {
	send(bodies ...string)
	// backlog counts the messages that the broker still holds, dead letters aside.
	// RabbitMQ counts unacknowledged ones only once their consumer has gone.
	backlog() int
	deadLetters() []string
}

// stream is one key or queue on a broker.
type stream struct {
	producer
	kind, url, name string
}

func newStream(tb testing.TB, kind string, broker *testserver.Broker) stream {
	tb.Helper()
	s := stream{kind: kind, url: broker.URL, name: "events-" + rand.Text()[:6]}
	if kind == rabbit {
		p := &rabbitProducer{tb: tb, url: s.url, queue: s.name}
		p.declare(s.name, nil)
		s.producer = p
	} else {
		client := redisClient(s.url)
		tb.Cleanup(func() { _ = client.Close() })
		s.producer = &redisProducer{tb: tb, Client: client, key: s.name, sorted: kind == redisSet}
	}
	return s
}

// source reads the stream through url, which may be a proxy's.
func (s stream) source(tb testing.TB, url string) bridge.Source {
	source, release := newSource(s.kind, url, s.name, 0)
	tb.Cleanup(func() { _ = release() })
	return source
}

type redisProducer struct {
	*redis.Client
	tb     testing.TB
	key    string
	sorted bool
	sent   int
}

func (p *redisProducer) send(bodies ...string) {
	p.tb.Helper()
	ctx := context.Background()
	_, err := p.Pipelined(ctx, func(pipe redis.Pipeliner) error {
		for _, body := range bodies {
			if p.sent++; p.sorted {
				pipe.ZAdd(ctx, p.key, redis.Z{Score: float64(p.sent), Member: body}) // long overdue, in order
			} else {
				pipe.RPush(ctx, p.key, body)
			}
		}
		return nil
	})
	check(p.tb, err)
}

func (p *redisProducer) backlog() int {
	p.tb.Helper()
	count := p.LLen
	if p.sorted {
		count = p.ZCard
	}
	waiting, err := count(context.Background(), p.key).Result()
	check(p.tb, err)
	taken, err := p.LLen(context.Background(), "{"+p.key+"}:taken").Result()
	check(p.tb, err)
	return int(waiting + taken)
}

func (p *redisProducer) deadLetters() []string {
	p.tb.Helper()
	letters, err := p.LRange(context.Background(), "{"+p.key+"}:dead", 0, -1).Result()
	check(p.tb, err)
	return letters
}

// rabbitProducer connects afresh for each call, so that it outlives restarts.
type rabbitProducer struct {
	tb         testing.TB
	url, queue string
}

func (p *rabbitProducer) do(f func(*amqp.Channel) error) {
	p.tb.Helper()
	conn, err := amqp.Dial(p.url)
	check(p.tb, err)
	defer conn.Close()
	channel, err := conn.Channel()
	check(p.tb, err)
	check(p.tb, f(channel))
}

func (p *rabbitProducer) declare(queue string, args amqp.Table) {
	p.tb.Helper()
	p.do(func(channel *amqp.Channel) error {
		_, err := channel.QueueDeclare(queue, true, false, false, false, args)
		return err
	})
}

func (p *rabbitProducer) send(bodies ...string) {
	p.tb.Helper()
	messages := make([]amqp.Publishing, len(bodies))
	for i, body := range bodies {
		messages[i].Body = []byte(body)
	}
	p.publish(p.queue, messages...)
}

func (p *rabbitProducer) publish(queue string, messages ...amqp.Publishing) {
	p.tb.Helper()
	p.do(func(channel *amqp.Channel) error {
		check(p.tb, channel.Confirm(false))
		var confirmations []*amqp.DeferredConfirmation
		for _, message := range messages {
			message.DeliveryMode = amqp.Persistent
			confirmation, err := channel.PublishWithDeferredConfirm("", queue, false, false, message)
			check(p.tb, err)
			confirmations = append(confirmations, confirmation)
		}
		for _, confirmation := range confirmations {
			if !confirmation.Wait() {
				p.tb.Fatal("RabbitMQ refused a message")
			}
		}
		return nil
	})
}

func (p *rabbitProducer) backlog() int {
	p.tb.Helper()
	var queue amqp.Queue
	p.do(func(channel *amqp.Channel) (err error) {
		queue, err = channel.QueueDeclarePassive(p.queue, true, false, false, false, nil)
		return err
	})
	return queue.Messages
}

func (p *rabbitProducer) deadLetters() (bodies []string) {
	for _, letter := range p.peek(p.queue + ".dead") {
		bodies = append(bodies, string(letter.Body))
	}
	return bodies
}

// peek returns a queue's messages and leaves them there. A missing queue has none.
func (p *rabbitProducer) peek(queue string) (messages []amqp.Delivery) {
	p.tb.Helper()
	p.do(func(channel *amqp.Channel) error {
		for {
			message, ok, _ := channel.Get(queue, false)
			if !ok {
				return channel.Close()
			}
			messages = append(messages, message)
		}
	})
	return messages
}
