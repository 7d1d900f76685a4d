package rabbitbridge

import (
	"math/big"
	"regexp"
	"strconv"
	"testing"
	"time"

	amqp "github.com/rabbitmq/amqp091-go"
)

// FuzzDelayHeader holds that a number of milliseconds is the same delay in whichever type a
// client sends it, and that a header which is no such number is refused.
func FuzzDelayHeader(f *testing.F) {
	for _, seed := range []string{"1500", "0", "-1500", "1.5", "1e3", "9223372036854", "9223372036855", "soon", "", "NaN", "-Inf", "0x1p4", "1_0"} {
		f.Add(seed)
	}
	number := regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)(?:[eE]([+-]?\d+))?$`)
	f.Fuzz(func(t *testing.T, text string) {
		headers, millis := []any{text, []byte(text)}, new(big.Rat)
		parts := number.FindStringSubmatch(text)
		if parts != nil {
			if len(text) > 40 || len(parts[2]) > 2 {
				return // too large for the arithmetic below
			}
			millis.SetString(text)
		}
		if n, err := strconv.ParseInt(text, 10, 32); err == nil {
			headers = append(headers, n, int32(n), float64(n), amqp.Decimal{Value: int32(n)})
		}
		if n, err := strconv.ParseInt(text, 10, 24); err == nil {
			headers = append(headers, float32(n), amqp.Decimal{Scale: 2, Value: int32(100 * n)})
		}
		nanos, _ := millis.Mul(millis, big.NewRat(1e6, 1)).Float64()
		for _, header := range headers {
			m := Queue{UseDelayHeader: true}.message(&amqp.Delivery{Headers: amqp.Table{delayHeader: header}})
			switch off := float64(m.Delay) - max(nanos, 0); {
			case m.Err != nil && (parts == nil || nanos > 9e18):
			case m.Err != nil || parts == nil || m.Delay < 0 || max(off, -off) > float64(5*time.Microsecond):
				t.Fatalf("%#v gives %s, %v", header, m.Delay, m.Err)
			}
		}
	})
}
