package xlsx_test

import (
	"fmt"

	"github.com/pawl/pawl/jobs/export"
	"github.com/pawl/pawl/jobs/export/format/xlsx"
)

// The format has no settings, so its zero value goes in a report.
func Example() {
	report := export.Report{Name: "sales", Format: xlsx.Format{}}
	fmt.Println(report.Format.Extension(), report.Format.MediaType())
	// Output: .xlsx application/vnd.openxmlformats-officedocument.spreadsheetml.sheet
}
