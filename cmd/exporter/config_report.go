package main

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/pawl/pawl/jobs/export"
)

type reportSettings struct {
	Description string                   `yaml:"description"`
	Source      string                   `yaml:"source"`
	Query       string                   `yaml:"query,verbatim"`
	QueryFile   string                   `yaml:"query_file"`
	Params      map[string]paramSettings `yaml:"params"`
	Timeout     duration                 `yaml:"timeout"`
	MaxRows     int64                    `yaml:"max_rows"`
	Zone        string                   `yaml:"zone"`
	formatSettings
	Destination string   `yaml:"destination"`
	File        string   `yaml:"file"`
	Channels    []string `yaml:"channels"`
	Queue       string   `yaml:"queue"`
	Schedule    string   `yaml:"schedule"`
}

type paramSettings struct {
	Description string           `yaml:"description"`
	Type        export.ParamType `yaml:"type"`
	Default     *string          `yaml:"default"`
	Optional    bool             `yaml:"optional"`
	Choices     []string         `yaml:"choices"`
}

var paramTypes = map[string]bool{
	string(export.TextParam): true, string(export.IntParam): true, string(export.DecimalParam): true,
	string(export.BoolParam): true, string(export.DateParam): true, string(export.InstantParam): true,
}

// report makes one report, recording its faults in the document.
func (s *setup) report(name string) export.Report {
	doc, key, settings := s.doc, "reports."+name, s.config.Reports[name]
	faults := len(doc.problems)
	r := export.Report{
		Name: name, Description: settings.Description, Timeout: time.Duration(settings.Timeout), MaxRows: settings.MaxRows,
		File: settings.File, Channels: settings.Channels, Queue: settings.Queue,
	}
	r.Source, _ = refer(doc, key+".source", "source", settings.Source, s.sources)
	r.Destination, _ = refer(doc, key+".destination", "destination", settings.Destination, s.destinations)
	for _, channel := range r.Channels {
		refer(doc, key+".channels", "channel", channel, s.channels)
	}
	if r.Queue != "" && r.Queue != "default" {
		refer(doc, key+".queue", "queue", r.Queue, s.config.Queues)
	}
	for _, name := range inOrder(doc, key+".params", settings.Params) {
		p := settings.Params[name]
		refer(doc, key+".params."+name+".type", "type", string(cmp.Or(p.Type, export.TextParam)), paramTypes)
		r.Params = append(r.Params, export.Param{
			Name: name, Description: p.Description, Type: p.Type, Default: p.Default, Optional: p.Optional, Choices: p.Choices,
		})
	}
	var err error
	r.Zone, err = loadZone(settings.Zone)
	doc.check(key+".zone", err)
	r.Format, err = settings.format(settings.File)
	doc.check(key+".format", err)

	queryKey := key + ".query"
	switch {
	case settings.Query != "" && settings.QueryFile != "":
		doc.failf(queryKey, "give query or query_file, not both")
	case settings.QueryFile != "":
		queryKey = key + ".query_file"
		r.Query, err = readText(doc.resolve(settings.QueryFile))
		doc.check(queryKey, err)
	case settings.Query != "":
		r.Query = settings.Query
	case s.config.Sources[settings.Source].AllowQueries:
		r.AllowQueries = true
	default:
		doc.failf(queryKey, "give query or query_file; only a source with allow_queries takes queries from callers")
	}

	if len(doc.problems) > faults || r.Source == nil || r.Destination == nil {
		return r
	}
	if fault, ok := errors.AsType[*export.FieldError](r.Validate()); ok {
		at := map[string]string{"Query": queryKey, "File": key + ".file", "Params": key + ".params." + fault.Param}
		doc.check(cmp.Or(at[fault.Field], key), fault.Err)
	}
	return r
}

// loadZone refuses "Local", with which a file would depend on the machine.
func loadZone(name string) (*time.Location, error) {
	zone, err := time.LoadLocation(name)
	if err != nil || zone == time.Local {
		return nil, fmt.Errorf("%q is not a time zone such as UTC or Europe/Berlin", name)
	}
	return zone, nil
}
