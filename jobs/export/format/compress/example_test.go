package compress_test

import (
	"fmt"

	"github.com/pawl/pawl/jobs/export"
	"github.com/pawl/pawl/jobs/export/format/compress"
	"github.com/pawl/pawl/jobs/export/format/jsonl"
)

func Example() {
	report := export.Report{Name: "sales", Format: compress.Gzip(jsonl.Format{})}
	fmt.Println(report.Format.Extension(), report.Format.MediaType())
	// Output: .jsonl.gz application/gzip
}
