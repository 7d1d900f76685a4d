package parquet_test

import (
	"fmt"

	"github.com/pawl/pawl/jobs/export"
	"github.com/pawl/pawl/jobs/export/format/parquet"
)

// The format has no settings, so its zero value goes in a report.
func Example() {
	report := export.Report{Name: "sales", Format: parquet.Format{}}
	fmt.Println(report.Format.Extension(), report.Format.MediaType())
	// Output: .parquet application/vnd.apache.parquet
}
