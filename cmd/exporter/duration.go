package main

import (
	"cmp"
	"errors"
	"regexp"
	"strconv"
	"time"
)

// A duration is a flag or a setting such as 30s, 10m, 1h30m or 2d.
type duration time.Duration

var durationForm = regexp.MustCompile(`^(?:(\d{1,4})d)?([\d.].*)?$`)

func (d *duration) Set(text string) error {
	if parts := durationForm.FindStringSubmatch(text); parts != nil && text != "" {
		days, _ := strconv.Atoi(parts[1])
		rest, err := time.ParseDuration(cmp.Or(parts[2], "0"))
		if total := time.Duration(days)*24*time.Hour + rest; err == nil && total >= 0 {
			*d = duration(total)
			return nil
		}
	}
	return errors.New("it is not a length of time such as 30s, 10m, 1h or 2d")
}

func (d *duration) String() string {
	if *d == 0 {
		return "0" // which the help leaves out
	}
	return time.Duration(*d).String()
}

func (d *duration) Type() string { return "duration" }
