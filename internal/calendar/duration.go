package calendar

import (
	"cmp"
	"errors"
	"regexp"
	"strconv"
	"time"
)

var durationForm = regexp.MustCompile(`^(?:(\d{1,5})d)?([\d.].*[a-z])?$|^0$`)

// ParseDuration reads a length of time as people write it in flags, files, forms and
// requests: what [time.ParseDuration] takes, with no sign, after any days of 24 hours.
func ParseDuration(text string) (time.Duration, error) {
	if parts := durationForm.FindStringSubmatch(text); parts != nil && text != "" {
		days, _ := strconv.Atoi(parts[1]) // none is zero
		rest, err := time.ParseDuration(cmp.Or(parts[2], "0"))
		if total := time.Duration(days)*24*time.Hour + rest; err == nil && total >= 0 {
			return total, nil
		}
	}
	return 0, errors.New("it is not a length of time such as 30s, 10m, 1h30m or 2d")
}
