package calendar

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	cron "github.com/netresearch/go-cron"
)

// The search must span the eight years between two leap days, as around 2100.
var parser = cron.MustNewParser(cron.Minute | cron.Hour | cron.Dom | cron.Month | cron.Dow | cron.Descriptor | cron.DowOrDom).
	WithMaxSearchYears(9)

func parseCron(expression string) (cron.Schedule, error) {
	if strings.Contains(expression, "TZ=") || strings.Contains(expression, "@every") {
		return nil, errors.New("give a zone in Zone and an interval in Every")
	}
	expression = strings.TrimSpace(expression)
	parsed, err := parser.Parse(expression)
	if err != nil || strings.HasPrefix(expression, "@") {
		return parsed, err
	}
	for i, text := range strings.Fields(expression) {
		for term := range strings.SplitSeq(text, ",") {
			if err := fields[i].check(term); err != nil {
				return nil, err
			}
		}
	}
	return parsed, nil
}

type field struct {
	name        string
	least, most int
}

var (
	dayOfWeek = field{"day of week", 0, 7}
	fields    = []field{{"minute", 0, 59}, {"hour", 0, 23}, {"day of month", 1, 31}, {"month", 1, 12}, dayOfWeek}
	termForm  = regexp.MustCompile(`^(?:[*?]|(\w+)(?:-(\w+))?)(/\d+)?$`)
)

// check refuses the terms that the parser takes and misreads: it passes over an empty one,
// reads *-5 as *, checks no bounds in a range that wraps, and steps through a week of eight days.
func (f field) check(term string) error {
	parts := termForm.FindStringSubmatch(term)
	if parts == nil {
		return fmt.Errorf("the %s has %q, where a value, a range or * belongs", f.name, term)
	}
	first, last, step := parts[1], parts[2], parts[3]
	for _, end := range []string{first, last} {
		if n, err := strconv.Atoi(end); err == nil && (n < f.least || n > f.most) {
			return fmt.Errorf("the %s is %d, and must be between %d and %d", f.name, n, f.least, f.most)
		}
	}
	if f == dayOfWeek && step != "" && last != "" && weekday(first) > weekday(last) {
		return fmt.Errorf("%q steps past the end of the week; list the days", term)
	}
	return nil
}

func weekday(text string) int {
	if n, err := strconv.Atoi(text); err == nil {
		return n
	}
	return strings.Index("sun mon tue wed thu fri sat", strings.ToLower(text)) / len("sun ")
}
