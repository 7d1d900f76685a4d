package calendar

import (
	"strings"
	"testing"
	"time"
)

func TestTicks(t *testing.T) {
	for _, c := range []struct{ why, cron, zone, from, want string }{
		{"weekdays", "0 6 * * 1-5", "Europe/Berlin", "2026-01-02T06:00:00+01:00", "01-05 06:00+01, 01-06 06:00+01"},
		{"either day is enough", "0 0 13 * 5", "", "2026-01-08T00:00:00Z", "01-09 00:00+00, 01-13 00:00+00, 01-16 00:00+00"},
		{"a skipped time fires at the jump", "30 2 * * *", "America/New_York", "2026-03-07T03:00:00-05:00", "03-08 03:00-04, 03-09 02:30-04"},
		{"so does a skipped midnight", "30 0 * * *", "America/Santiago", "2026-09-05T01:00:00-04:00", "09-06 01:00-03, 09-07 00:30-03"},
		{"a repeated time fires once", "30 1 * * *", "America/New_York", "2026-10-31T12:00:00-04:00", "11-01 01:30-04, 11-02 01:30-05"},
		{"also seen from the repeat", "30 1 * * *", "America/New_York", "2026-11-01T01:10:00-05:00", "11-02 01:30-05"},
		{"hourly follows real time back", "30 * * * *", "America/New_York", "2026-11-01T01:00:00-04:00", "11-01 01:30-04, 11-01 01:30-05, 11-01 02:30-05"},
		{"and forward", "0 * * * *", "America/New_York", "2026-03-08T00:30:00-05:00", "03-08 01:00-05, 03-08 03:00-04, 03-08 04:00-04"},
		{"leap days", "0 0 29 2 *", "Europe/Berlin", "2024-03-01T00:00:00Z", "02-29 00:00+01, 02-29 00:00+01"},
		{"a zone with a sign", "0 0 * * *", "Etc/GMT+5", "2026-01-01T00:00:00Z", "01-01 00:00-05"},
		{"a word", "@daily", "Asia/Tokyo", "2026-01-01T00:00:00Z", "01-02 00:00+09"},
	} {
		calendar, err := New(c.cron, c.zone, 0)
		if err != nil {
			t.Fatal(err)
		}
		tick, err := time.Parse(time.RFC3339, c.from)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for range strings.Split(c.want, ",") {
			tick = calendar.Next(tick)
			got = append(got, tick.In(calendar.zone).Format("01-02 15:04-07"))
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s: got %v, want %s", c.why, got, c.want)
		}
	}
}

func TestADailyScheduleFiresOnceOnEveryLocalDay(t *testing.T) {
	for _, zone := range []string{"Europe/Berlin", "America/New_York", "America/Santiago", "America/Havana", "Australia/Lord_Howe"} {
		for _, cron := range []string{"0 0 * * *", "30 0 * * *", "45 1 * * *", "0 2 * * *", "15 2 * * *", "30 23 * * *"} {
			calendar, err := New(cron, zone, 0)
			if err != nil {
				t.Fatal(err)
			}
			tick := time.Date(2039, 12, 31, 23, 59, 59, 0, calendar.zone)
			for day := range 2 * 366 {
				tick = calendar.Next(tick)
				if want := time.Date(2040, 1, 1+day, 0, 0, 0, 0, time.UTC); tick.In(calendar.zone).Format(time.DateOnly) != want.Format(time.DateOnly) {
					t.Fatalf("%s in %s: %s is not on %s", cron, zone, tick.In(calendar.zone), want)
				}
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		cron, zone string
		every      time.Duration
		says       string
	}{
		{"", "", 0, "one of Cron and Every"}, {"@daily", "", time.Hour, "not both"}, {"", "UTC", time.Hour, "Zone"},
		{"", "", time.Millisecond, "at least 100ms"}, {"@daily", "Local", 0, "IANA"}, {"@daily", "../etc", 0, "IANA"},
		{"0 0 30 2 *", "", 0, "never fire"}, {"@manual", "", 0, "never fire"}, {"* * *", "", 0, "Cron"},
		{"@every 1h", "", 0, "Every"}, {"CRON_TZ=UTC 0 0 * * *", "", 0, "Zone"},
		{"@daily", "localtime", 0, "IANA"}, {"@daily", "Europe//Berlin", 0, "IANA"}, {"@daily", "posix/Europe/Berlin", 0, "IANA"},
		{"1, * * * *", "", 0, `the minute has ""`}, {"0 0 5-0 * *", "", 0, "between 1 and 31"}, {"0 0 * * 5-2/2", "", 0, "list the days"},
	} {
		if _, err := New(c.cron, c.zone, c.every); err == nil || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}
