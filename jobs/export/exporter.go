// Package export is the job type that takes a query's result to whoever needs
// it: load it into a local file, upload that, send notices, clean up.
//
// [Source], [Format], [Destination] and [Channel] are small interfaces, and the
// packages below this one hold the usual implementations. A [Report] puts them
// together under a name. A job holds only an [Order], which names a report and
// gives its parameters, so no credential is ever stored.
//
// [New] makes the job type. [Steps] offers its handlers to types of your own.
package export

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/states"
)

var (
	// ErrUnknownReport is the error for an order that names no report.
	ErrUnknownReport = errors.New("unknown report")
	// ErrInvalidOrder is the error for wrong parameters, channels or SQL.
	ErrInvalidOrder = errors.New("invalid order")
)

// Config describes an [Exporter]. Nodes that share a queue need the same reports.
type Config struct {
	Reports  []Report
	Channels map[string]Channel
	// Spool is the directory for files between load and upload. It must be the
	// same after a restart, and serve one job store only. Nodes may share it.
	Spool string

	// Type is the name of the job type, by default "export".
	Type string
	// Retry is the policy of every state that has none in StateRetry.
	Retry      jobs.Retry
	StateRetry map[states.State]jobs.Retry
}

// An Exporter is a set of reports and the job type that runs them. It is safe
// for concurrent use.
type Exporter struct {
	reports  map[string]*Report
	channels map[string]Channel
	spool    spool
	jobType  *jobs.Type[Data]
}

// New checks the reports and makes their job type. It connects to nothing.
func New(config Config) (*Exporter, error) {
	if config.Spool == "" {
		return nil, errors.New("export: Config.Spool must name a directory")
	}
	e := &Exporter{reports: map[string]*Report{}, channels: maps.Clone(config.Channels), spool: spool(config.Spool)}
	for _, report := range config.Reports {
		err := cmp.Or(report.Validate(), e.checkChannels(report.Channels))
		if e.reports[report.Name] != nil {
			err = errors.New("there are two of that name")
		}
		if err != nil {
			return nil, fmt.Errorf("report %q: %w", report.Name, err)
		}
		e.reports[report.Name] = new(report.withDefaults())
	}
	handlers := Steps[Data]{Exporter: e, Data: func(d *Data) *Data { return d }}.Handlers()
	for state, retry := range config.StateRetry {
		handler := handlers[state]
		handler.Retry = retry
		handlers[state] = handler
	}
	e.jobType = jobs.Define(cmp.Or(config.Type, "export"), handlers,
		jobs.Sticky(), jobs.RetryFrom(states.Pending), jobs.DefaultRetry(config.Retry))
	if _, err := e.jobType.Graph(); err != nil {
		return nil, err
	}
	return e, nil
}

// Type returns the job type, for orchestrator.Config.Types.
func (e *Exporter) Type() *jobs.Type[Data] { return e.jobType }

// Reports returns the reports in the order of their names, with defaults filled in.
func (e *Exporter) Reports() []Report {
	var reports []Report
	for _, name := range slices.Sorted(maps.Keys(e.reports)) {
		reports = append(reports, e.reports[name].withDefaults())
	}
	return reports
}

// Channels returns the names that an order may list, sorted.
func (e *Exporter) Channels() []string { return slices.Sorted(maps.Keys(e.channels)) }

// Request checks an order and returns a request for its job, in the report's
// queue and with the label "report". The error wraps [ErrUnknownReport] or
// [ErrInvalidOrder]. A job that was added some other way gets the same checks
// when it starts.
func (e *Exporter) Request(order Order, options ...jobs.Option) (jobs.Request, error) {
	p, err := e.plan(order)
	if err != nil {
		return jobs.Request{}, err
	}
	request := e.jobType.New(Data{Order: order}, jobs.Label("report", p.Name))
	if p.Queue != "" {
		request = request.With(jobs.Queue(p.Queue))
	}
	request = request.With(options...)
	return request, request.Err()
}

// A plan is an order that has been checked against its report.
type plan struct {
	*Report
	sql  string
	args []Arg
}

func (e *Exporter) plan(order Order) (plan, error) {
	report, err := e.report(order.Report)
	if err != nil {
		return plan{}, err
	}
	p := plan{Report: report, sql: cmp.Or(report.SQL, order.SQL)}
	switch {
	case order.SQL != "" && !report.AllowSQL:
		err = errors.New("it runs its own query and takes no SQL")
	case p.sql == "":
		err = errors.New("it has no query of its own, so the order must give SQL")
	case report.AllowSQL:
		_, _, err = report.checkSQL(p.sql)
	}
	var badParams error
	p.args, badParams = bind(report.Params, order.Params, report.Zone)
	if err := cmp.Or(err, badParams, e.checkChannels(order.Channels)); err != nil {
		return plan{}, fmt.Errorf("%w for report %s: %w", ErrInvalidOrder, report.Name, err)
	}
	return p, nil
}

func (e *Exporter) report(name string) (*Report, error) {
	if report := e.reports[name]; report != nil {
		return report, nil
	}
	return nil, fmt.Errorf("%w %.64q; the reports are: %s", ErrUnknownReport, name, list(slices.Sorted(maps.Keys(e.reports))))
}

func (e *Exporter) checkChannels(names []string) error {
	for _, name := range names {
		if e.channels[name] == nil {
			return fmt.Errorf("there is no channel %.64q; the channels are: %s", name, list(e.Channels()))
		}
	}
	return nil
}
