package export

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/jobs/export/internal/cell"
)

const progressEvery = 1024 // rows

// reportRows stand between a source and a format. They apply what a report asks
// of every format, and keep the count and the source's error.
type reportRows struct {
	Rows
	ctx      context.Context
	report   *Report
	columns  []Column
	progress func(rows int64)
	instants []int    // the columns to move to the report's zone
	moved    [][]byte // their values
	row      [][]byte

	count int64
	err   error // io.EOF once all were read
}

func newReportRows(ctx context.Context, rows Rows, report *Report, progress func(int64)) *reportRows {
	r := &reportRows{Rows: rows, ctx: ctx, report: report, columns: distinctNames(rows.Columns()), progress: progress}
	for i, column := range r.columns {
		if column.Kind == Instant && report.Zone != time.UTC {
			r.instants = append(r.instants, i)
		}
	}
	r.moved = make([][]byte, len(r.columns))
	return r
}

func (r *reportRows) Columns() []Column { return r.columns }

func (r *reportRows) Next() ([][]byte, error) {
	if r.err != nil {
		return nil, r.err
	}
	row, err := r.Rows.Next()
	switch {
	case err == io.EOF: //nolint:errorlint // a wrapped EOF is a broken connection, not the end
		r.err = err
	case errors.Is(err, io.EOF):
		r.err = fmt.Errorf("%v", err) //nolint:errorlint // no format may take it for the end
	case err != nil:
		r.err = err
	case len(row) != len(r.columns):
		r.err = jobs.Permanent(fmt.Errorf("the source gave %d values for %d columns", len(row), len(r.columns)))
	case r.report.MaxRows > 0 && r.count == r.report.MaxRows:
		r.err = jobs.Permanent(fmt.Errorf("the result has more than the limit of %d rows", r.report.MaxRows))
	}
	if r.err != nil {
		return nil, r.err
	}
	if r.count++; r.count%progressEvery == 0 {
		r.progress(r.count)
		r.err = r.ctx.Err() // for the next call, in case the source does not look
	}
	if len(r.instants) == 0 {
		return row, nil
	}
	r.row = append(r.row[:0], row...)
	for _, i := range r.instants {
		if moment, ok := cell.Timestamp(row[i], true); ok {
			r.moved[i] = cell.AppendInstant(r.moved[i][:0], moment.UTC().In(r.report.Zone))
			r.row[i] = r.moved[i]
		}
	}
	return r.row, nil
}

// distinctNames numbers the repeats of a name, whatever their case, and names
// the nameless. A name that needs no change keeps it.
func distinctNames(columns []Column) []Column {
	columns = slices.Clone(columns)
	first := map[string]int{}
	for i := len(columns) - 1; i >= 0; i-- {
		columns[i].Name = strings.ToValidUTF8(columns[i].Name, "\uFFFD")
		first[strings.ToLower(columns[i].Name)] = i
	}
	for i, column := range columns {
		stem, n := column.Name, 2
		if stem == "" {
			stem, n = "column", i+1
		} else if first[strings.ToLower(stem)] == i {
			continue
		}
		for taken := true; taken; n++ {
			columns[i].Name = fmt.Sprintf("%s_%d", stem, n)
			_, taken = first[strings.ToLower(columns[i].Name)]
		}
		first[strings.ToLower(columns[i].Name)] = i
	}
	return columns
}
