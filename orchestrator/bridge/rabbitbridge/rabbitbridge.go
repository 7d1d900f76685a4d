// Package rabbitbridge reads a RabbitMQ queue for package bridge.
//
// A [Queue] acknowledges each message once its job is committed. The AMQP message id
// is the message's id, and a traceparent header continues its trace. Any number of nodes
// may consume one queue; declare it with x-single-active-consumer if order matters.
package rabbitbridge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"sync"

	amqp "github.com/rabbitmq/amqp091-go"

	"github.com/pawl/pawl/orchestrator/bridge"
)

const defaultPrefetch = 1000

// Queue is a [bridge.Source] that consumes a queue. It does not declare the
// queue, so the queue's type, TTL and bindings stay as their owner made them.
type Queue struct {
	// URL is an amqp:// or amqps:// URL. Its query may set heartbeat,
	// cacertfile, certfile and keyfile.
	URL string
	// Name is that of a classic or quorum queue. While it is missing, the bridge waits.
	Name string
	// Prefetch is how many messages may be unacknowledged at a time.
	// The default is 1,000 and the most is 65,535.
	Prefetch int
	// UseDelayHeader makes a message's x-delay header, in milliseconds, the
	// delay of its job. Leave it off behind the delayed-message plugin, whose
	// messages keep the header after they have waited.
	UseDelayHeader bool
	// DeadLetterExchange gets the unreadable messages, under their own routing
	// keys. Without it, or if it routes one nowhere, they go to the durable
	// queue Name.dead, which is declared when first needed.
	DeadLetterExchange string
}

// String returns the queue's name.
func (q Queue) String() string { return q.Name }

// Validate implements [bridge.Source].
func (q Queue) Validate() error {
	// The parser's own message would quote the password.
	if _, err := amqp.ParseURI(q.URL); err != nil {
		return errors.New("the RabbitMQ URL must look like amqp://user:password@host:5672/vhost")
	}
	switch {
	case q.Name == "":
		return errors.New("the RabbitMQ queue's name is missing")
	case len(q.deadQueue()) > math.MaxUint8:
		return fmt.Errorf("the RabbitMQ queue's name is over %d bytes", math.MaxUint8-len(deadSuffix))
	case q.Prefetch < 0 || q.Prefetch > math.MaxUint16:
		return fmt.Errorf("prefetch is %d and must be between 1 and %d", q.Prefetch, math.MaxUint16)
	}
	return nil
}

// Consume implements [bridge.Source].
func (q Queue) Consume(ctx context.Context, accept bridge.Accept) error {
	var receiver sync.WaitGroup
	defer receiver.Wait()
	conn, err := dial(ctx, q.URL)
	if err != nil {
		return err
	}
	defer conn.close()
	dead := &deadLetters{queue: q}
	defer dead.close()

	prefetch := cmp.Or(q.Prefetch, defaultPrefetch)
	if err := conn.channel.Qos(prefetch, 0, false); err != nil {
		return fmt.Errorf("set prefetch: %w", err)
	}
	closed := conn.channel.NotifyClose(make(chan *amqp.Error, 1))
	deliveries, err := conn.channel.Consume(q.Name, "", false, false, false, false, nil)
	if err != nil {
		return fmt.Errorf("consume: %w", err)
	}

	// Deliveries gather here while a batch is being committed. Once the broker
	// has taken them back, ctx ends and they must make no more jobs.
	gathered := make(chan amqp.Delivery, prefetch)
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	receiver.Go(func() {
		for delivery := range deliveries {
			select {
			case gathered <- delivery:
			case <-ctx.Done():
			}
		}
		stop(whyEnded(closed))
	})

	var pending []amqp.Delivery
	for ctx.Err() == nil {
		if pending = gather(ctx, pending, gathered); len(pending) == 0 {
			continue
		}
		verdicts := q.offer(ctx, pending, accept)
		if err := settle(ctx, pending[:len(verdicts)], verdicts, dead); err != nil {
			return err
		}
		pending = pending[len(verdicts):]
	}
	return context.Cause(ctx)
}

func whyEnded(closed <-chan *amqp.Error) error {
	select {
	case err := <-closed:
		if err != nil {
			return err
		}
	default:
	}
	return errors.New("the broker ended the consumer")
}

// gather adds all that has arrived to pending, and waits only if that leaves it empty.
func gather(ctx context.Context, pending []amqp.Delivery, gathered <-chan amqp.Delivery) []amqp.Delivery {
	if len(pending) == 0 {
		select {
		case delivery := <-gathered:
			pending = append(pending, delivery)
		case <-ctx.Done():
		}
	}
	for range len(gathered) {
		pending = append(pending, <-gathered)
	}
	return pending
}

func (q Queue) offer(ctx context.Context, deliveries []amqp.Delivery, accept bridge.Accept) []error {
	messages := make([]bridge.Message, len(deliveries))
	for i := range deliveries {
		messages[i] = q.message(&deliveries[i])
	}
	return accept(ctx, messages)
}

// settle acknowledges the deliveries that became jobs, and only then the
// refused ones, each once its dead letter is safe. In that order, trouble with
// dead letters repeats no job and holds none back.
func settle(ctx context.Context, deliveries []amqp.Delivery, verdicts []error, dead *deadLetters) error {
	if len(deliveries) == 0 {
		return nil
	}
	if cmp.Or(verdicts...) == nil {
		return deliveries[len(deliveries)-1].Ack(true)
	}
	for i, refusal := range verdicts {
		if refusal == nil {
			if err := deliveries[i].Ack(false); err != nil {
				return err
			}
		}
	}
	for i, refusal := range verdicts {
		if refusal == nil {
			continue
		}
		if err := dead.send(ctx, &deliveries[i], refusal); err != nil {
			return fmt.Errorf("send a dead letter: %w", err)
		}
		if err := deliveries[i].Ack(false); err != nil {
			return err
		}
	}
	return nil
}
