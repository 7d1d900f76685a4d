package admin

import (
	"fmt"
	"html/template"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/states"
)

// wording is what the templates can call.
var wording = template.FuncMap{
	"number": number, "span": span, "ago": ago, "stamp": stamp, "sentence": sentence, "plural": plural,
	"link": link, "segment": url.PathEscape, "join": strings.Join, "standing": standing, "labels": shownLabels,
	"short":   func(id string) string { return id[max(0, len(id)-8):] }, // ids begin with the time, and differ at the end
	"capital": capital,
	"clip":    clip,
	"list":    func(items ...any) []any { return items },
	"phases":  func() []jobs.Phase { return livePhases },
}

var livePhases = []jobs.Phase{jobs.Ready, jobs.Running, jobs.Scheduled, jobs.Waiting, jobs.Blocked}

// number writes 1,234,567.
func number(n int64) string {
	text := strconv.FormatInt(n, 10)
	for i := len(text) - 3; i > 0 && text[i-1] != '-'; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}

// rounded writes 1.2M.
func rounded(n int64) string {
	value, unit := float64(n), ""
	for _, next := range []string{"k", "M", "B"} {
		if value >= 999.5 {
			value, unit = value/1000, next
		}
	}
	if value < 10 {
		return strings.TrimSuffix(fmt.Sprintf("%.1f", value), ".0") + unit
	}
	return fmt.Sprintf("%.0f%s", value, unit)
}

func plural(n int64, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return number(n) + " " + thing + "s"
}

// span writes a length of time in at most two units.
func span(d time.Duration) string {
	const day = 24 * time.Hour
	two := func(large time.Duration, largeUnit string, small time.Duration, smallUnit string) string {
		if d%large < small {
			return fmt.Sprintf("%d%s", d/large, largeUnit)
		}
		return fmt.Sprintf("%d%s %d%s", d/large, largeUnit, d%large/small, smallUnit)
	}
	switch {
	case d < time.Millisecond:
		return "<1ms"
	case d < time.Second:
		return fmt.Sprintf("%dms", d.Milliseconds())
	case d < 10*time.Second:
		return d.Truncate(100 * time.Millisecond).String()
	case d < time.Minute:
		return d.Truncate(time.Second).String()
	case d < time.Hour:
		return two(time.Minute, "m", time.Second, "s")
	case d < day:
		return two(time.Hour, "h", time.Minute, "m")
	default:
		return two(day, "d", time.Hour, "h")
	}
}

func ago(t time.Time) string {
	switch d := time.Since(t).Truncate(time.Second); {
	case d == 0:
		return "now"
	case d < 0:
		return "in " + span(-d)
	default:
		return span(d) + " ago"
	}
}

func stamp(t time.Time) string { return t.UTC().Format(time.DateTime + " UTC") }

func sentence(text string) string { return capital(strings.TrimSuffix(text, ".")) + "." }

func capital(text string) string {
	if text == "" {
		return ""
	}
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

func clip(limit int, text string) string {
	if utf8.RuneCountInString(text) <= limit {
		return text
	}
	return fmt.Sprintf("%.*s…", limit, text)
}

// standing is one word for a job's phase or for how it ended. It is also a CSS class.
func standing(job jobs.Info) string {
	switch failed := job.Status == states.Failed; {
	case failed && job.Ended():
		return "dead"
	case failed:
		return "retrying"
	case job.Ended():
		return strings.ToLower(string(job.Status))
	default:
		return string(job.Phase)
	}
}

// shownLabels spells a job's labels as key=value, in order.
func shownLabels(job jobs.Info) (labels []string) {
	for _, key := range slices.Sorted(maps.Keys(job.Labels)) {
		if key != digestLabel {
			labels = append(labels, key+"="+job.Labels[key])
		}
	}
	return labels
}
