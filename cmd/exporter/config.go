package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/jobs/export"
	"github.com/pawl/pawl/orchestrator"
)

const defaultConfig = "exporter.yaml"

// config is the file as it is written. See readDocument for what a field can be.
type config struct {
	Workers      int                            `yaml:"workers"`
	Retention    duration                       `yaml:"retention"`
	Spool        string                         `yaml:"spool"`
	Retry        retrySettings                  `yaml:"retry"`
	Sources      map[string]sourceSettings      `yaml:"sources"`
	Destinations map[string]destinationSettings `yaml:"destinations"`
	Channels     map[string]channelSettings     `yaml:"channels"`
	Queues       map[string]queueSettings       `yaml:"queues"`
	Reports      map[string]reportSettings      `yaml:"reports"`
	HTTP         httpSettings                   `yaml:"http"`
	Bridges      map[string]bridgeSettings      `yaml:"bridges"`
}

type retrySettings struct {
	Attempts int      `yaml:"attempts"`
	Initial  duration `yaml:"initial"`
	Max      duration `yaml:"max"`
}

type sourceSettings struct {
	URL          string `yaml:"url"`
	AllowQueries bool   `yaml:"allow_queries"`
}

// A setup is a configuration that has been checked, and all that it describes.
// Making one connects to nothing.
type setup struct {
	config    config
	doc       *document // for reporting a fault at its line
	exporter  *export.Exporter
	schedules []orchestrator.Schedule
	checks    []check

	sources      map[string]export.Source
	destinations map[string]export.Destination
	channels     map[string]export.Channel
}

func addConfigFlag(cmd *cobra.Command, path *string) {
	cmd.Flags().StringVar(path, "config", "", "the configuration `file` (default $EXPORTER_CONFIG, or "+defaultConfig+")")
}

// configPath is the file that was asked for, if any.
func configPath(flag string) string { return cmp.Or(flag, os.Getenv("EXPORTER_CONFIG")) }

// loadSetup reads the file that --config names, or the default one.
func (a *app) loadSetup(flag string) (*setup, error) {
	s, path := &setup{}, cmp.Or(configPath(flag), defaultConfig)
	var err error
	if s.doc, err = readDocument(path, &s.config); errors.Is(err, fs.ErrNotExist) {
		return nil, misuse(fmt.Errorf("%w; 'exporter init' writes one", err))
	} else if err != nil {
		return nil, misuse(err)
	}
	return s, a.build(s)
}

// loadSetupIfAny gives an empty setup if no file was asked for and none is there.
func (a *app) loadSetupIfAny(flag string) (*setup, error) {
	s, err := a.loadSetup(flag)
	if errors.Is(err, fs.ErrNotExist) && configPath(flag) == "" {
		s = &setup{doc: &document{}}
		return s, a.build(s)
	}
	return s, err
}

// build reports all the faults that it can find at once.
func (a *app) build(s *setup) error {
	doc, c := s.doc, s.config
	s.sources = buildSection(s, "sources", c.Sources, func(settings sourceSettings) (export.Source, error) {
		db, err := parseDatabase(settings.URL)
		if err != nil {
			return nil, fmt.Errorf("url: %w", err)
		}
		if db.kind == "sqlite" && db.address != ":memory:" {
			db.address = doc.resolve(db.address)
		}
		return db.source()
	})
	s.destinations = buildSection(s, "destinations", c.Destinations, func(settings destinationSettings) (export.Destination, error) {
		if !urlScheme.MatchString(settings.Dir) {
			settings.Dir = doc.resolve(settings.Dir)
		}
		return settings.destination()
	})
	s.channels = buildSection(s, "channels", c.Channels, channelSettings.channel)
	s.checkQueues()
	s.checkBridges()
	s.checkHTTP()
	var reports []export.Report
	for _, name := range inOrder(doc, "reports", c.Reports) {
		reports = append(reports, s.report(name))
	}
	retry := jobs.Retry{Attempts: c.Retry.Attempts, Initial: time.Duration(c.Retry.Initial), Max: time.Duration(c.Retry.Max)}
	if retry.Max > 0 && retry.Initial > retry.Max {
		doc.failf("retry.initial", "it is longer than max")
	}
	if err := doc.err(); err != nil {
		return misuse(err)
	}

	spool, err := a.spoolDir(doc.resolve(c.Spool))
	if err != nil {
		return err
	}
	s.checks = append(s.checks, spoolCheck(spool))
	if s.exporter, err = export.New(export.Config{Reports: reports, Channels: s.channels, Spool: spool, Retry: retry}); err != nil {
		return misuse(fmt.Errorf("%s: %w", doc.path, err))
	}
	for _, report := range reports {
		s.addSchedule(report.Name)
	}
	return misuse(doc.err())
}

// buildSection makes the things that a section names. One that cannot be made
// is there all the same, as nil, so that naming it is not a second fault.
func buildSection[S, T any](s *setup, section string, settings map[string]S, build func(S) (T, error)) map[string]T {
	things := map[string]T{}
	for _, name := range inOrder(s.doc, section, settings) {
		key := section + "." + name
		thing, err := build(settings[name])
		if !s.doc.check(key, err) {
			thing = *new(T)
		}
		if checker, ok := any(thing).(export.Checker); ok {
			s.checks = append(s.checks, check{key, checker})
		}
		things[name] = thing
	}
	return things
}
