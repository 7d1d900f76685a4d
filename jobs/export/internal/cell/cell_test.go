package cell_test

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
	"time"

	"github.com/pawl/pawl/jobs/export/internal/cell"
)

func TestNumbersFollowJSON(t *testing.T) {
	for text, want := range map[string]bool{
		"0": true, "-0": true, "12.50": true, "1e+15": true, "-1.5E-7": true,
		"": false, "-": false, "007": false, "+1": false, "1.": false, ".5": false, "1e": false, "1e+": false,
		"NaN": false, "1 ": false, "-1+1": false, "0x10": false,
	} {
		if got := cell.IsNumber([]byte(text)); got != want {
			t.Errorf("IsNumber(%q) = %v", text, got)
		}
	}
}

func TestValuesThatWouldChangeAreRejected(t *testing.T) {
	for _, text := range []string{"9223372036854775808", "-9223372036854775809", "1.5", "1e3"} {
		if n, ok := cell.Int([]byte(text)); ok {
			t.Errorf("Int(%s) = %d", text, n)
		}
	}
	for _, text := range []string{"9007199254740993", "1e999", "inf", "1_0"} {
		if f, ok := cell.Float([]byte(text)); ok {
			t.Errorf("Float(%s) = %v", text, f)
		}
	}
	for _, text := range []string{"0000-00-00", "2026-02-29", "2026-04-31", "2026-13-01", "infinity", "0044-03-15 BC"} {
		if _, ok := cell.Date([]byte(text)); ok {
			t.Errorf("Date(%s) was accepted", text)
		}
	}
	for _, text := range []string{"24:00:00", "-1:00:00", "838:59:59", "10:00:00.", "10:00:00+02"} {
		if _, ok := cell.Time([]byte(text)); ok {
			t.Errorf("Time(%s) was accepted", text)
		}
	}
}

func TestValuesReadBackAsWritten(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		n := int64(random.Uint64()) >> random.IntN(64)
		if got, ok := cell.Int(strconv.AppendInt(nil, n, 10)); !ok || got != n {
			t.Fatalf("%d read back as %d", n, got)
		}
		f := math.Float64frombits(random.Uint64())
		if got, ok := cell.Float(cell.AppendFloat(nil, f, 64)); !ok || (got != f && !math.IsNaN(f)) {
			t.Fatalf("%v read back as %v", f, got)
		}
		zone := time.FixedZone("", random.IntN(24*3600)-12*3600)
		instant := time.Unix(random.Int64N(3e11)-6e10, random.Int64N(1e9)).In(zone)
		text := cell.AppendInstant(nil, instant)
		if got, ok := cell.Timestamp(text, true); !ok || !got.UTC().Equal(instant) {
			t.Fatalf("%s read back as %v", text, got.UTC())
		}
	}
}
