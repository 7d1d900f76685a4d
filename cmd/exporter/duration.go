package main

import (
	"errors"
	"time"

	"github.com/pawl/pawl/internal/calendar"
	"github.com/pawl/pawl/internal/engine"
)

// A duration is a flag or a setting such as 30s, 10m, 1h30m or 2d.
type duration time.Duration

func (d *duration) Set(text string) error {
	length, err := calendar.ParseDuration(text)
	if err != nil {
		return err
	} else if length > engine.MaxDuration {
		return errors.New("it is longer than 100 years")
	}
	*d = duration(length)
	return nil
}

func (d *duration) String() string {
	if *d == 0 {
		return "0" // which the help leaves out
	}
	return time.Duration(*d).String()
}

func (d *duration) Type() string { return "duration" }
