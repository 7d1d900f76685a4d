package rabbitbridge

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	amqp "github.com/rabbitmq/amqp091-go"

	"github.com/pawl/pawl/orchestrator/bridge"
)

const delayHeader = "x-delay"

func (q Queue) message(d *amqp.Delivery) bridge.Message {
	m := bridge.Message{ID: d.MessageId, Body: d.Body, RoutingKey: d.RoutingKey}
	if len(d.Headers) == 0 {
		return m
	}
	m.Headers = make(map[string]string, len(d.Headers))
	for name, value := range d.Headers {
		switch value := value.(type) {
		case nil, amqp.Table, []any: // no text stands for these
		case []byte:
			m.Headers[name] = string(value)
		case amqp.Decimal:
			m.Headers[name] = strconv.FormatFloat(float64(value.Value)/math.Pow10(int(value.Scale)), 'f', -1, 64)
		case time.Time:
			m.Headers[name] = value.UTC().Format(time.RFC3339)
		default:
			m.Headers[name] = fmt.Sprint(value)
		}
	}
	if q.UseDelayHeader && d.Headers[delayHeader] != nil {
		m.Delay, m.Err = parseDelay(m.Headers[delayHeader])
	}
	return m
}

// parseDelay reads milliseconds. The delayed-message plugin may negate the
// header of a message that has waited, so a negative number is no delay.
func parseDelay(header string) (time.Duration, error) {
	millis, err := strconv.ParseFloat(header, 64)
	if err != nil || strings.Trim(header, "+-.0123456789eE") != "" { // ParseFloat takes Go's own forms too
		return 0, fmt.Errorf("header %s is %.40q, not a number of milliseconds", delayHeader, header)
	}
	nanos := max(0, millis) * float64(time.Millisecond)
	if nanos >= math.MaxInt64 {
		return 0, fmt.Errorf("header %s is %.40s milliseconds, which is centuries", delayHeader, header)
	}
	return time.Duration(nanos), nil
}
