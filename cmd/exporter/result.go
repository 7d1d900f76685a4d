package main

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/jobs/export"
	"github.com/pawl/pawl/states"
)

// A result is what run and submit --wait print.
type result struct {
	JobID string `json:"job_id"`
	export.File
	Link string `json:"link,omitempty"`
}

// resultOf returns an error for a job that has ended in any way but FINISHED.
func resultOf(ctx context.Context, exporter *export.Exporter, job jobs.Info) (result, error) {
	file, noFile := exporter.File(job)
	if job.Status != states.Finished {
		err := fmt.Errorf("job %s failed: %s", job.ID, job.Error)
		if job.Status == states.Canceled {
			err = fmt.Errorf("job %s was canceled", job.ID)
		}
		if noFile == nil {
			err = fmt.Errorf("%w\nthe file itself is complete, at %s", err, file.Location)
		}
		return result{}, err
	}
	if noFile != nil {
		return result{}, noFile
	}
	link, err := exporter.Link(context.WithoutCancel(ctx), job)
	if strings.HasPrefix(link, "file:") { // the path says as much
		link = ""
	}
	return result{job.ID, file, link}, err
}

func (r result) print(w io.Writer, asJSON bool) error {
	if asJSON {
		return printJSON(w, r)
	}
	text := fmt.Sprintf("rows     %d\nbytes    %d\nsha256   %s\nlocation %s\n", r.Rows, r.Bytes, r.SHA256, r.Location)
	if r.Link != "" {
		text += fmt.Sprintf("link     %s\n", r.Link)
	}
	if r.GuardedCells > 0 {
		text += fmt.Sprintf("guarded  %d (cells that a spreadsheet would run as formulas now start with ')\n", r.GuardedCells)
	}
	_, err := io.WriteString(w, printable(text))
	return err
}
