package main

import (
	"fmt"
	"log/slog"
	"slices"

	"github.com/spf13/cobra"
)

// startLog sets a.log. Unless asked, only the service logs what happens to a job:
// the other commands say that in their own words.
func (a *app) startLog(cmd *cobra.Command) error {
	quiet, level := a.logLevel == "" && cmd.Name() != "serve", slog.LevelInfo
	if quiet {
		level = slog.LevelWarn
	} else if a.logLevel != "" && level.UnmarshalText([]byte(a.logLevel)) != nil {
		return fmt.Errorf("--log-level is %q; use debug, info, warn or error", a.logLevel)
	}
	options := &slog.HandlerOptions{Level: level}
	var handler slog.Handler = slog.NewTextHandler(a.stderr, options)
	if a.logJSON {
		handler = slog.NewJSONHandler(a.stderr, options)
	}
	if quiet {
		handler = withoutJobs{handler}
	}
	a.log = slog.New(handler)
	return nil
}

// withoutJobs silences the loggers of attempts.
type withoutJobs struct{ slog.Handler }

func (h withoutJobs) WithAttrs(attrs []slog.Attr) slog.Handler {
	if slices.ContainsFunc(attrs, func(attr slog.Attr) bool { return attr.Key == "job_id" }) {
		return slog.DiscardHandler
	}
	return withoutJobs{h.Handler.WithAttrs(attrs)}
}
