package csv_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/pawl/pawl/jobs/export/format/csv"
	"github.com/pawl/pawl/jobs/export/source/sqlite"
)

// The format goes in an export.Report. This is what a job then does with it.
func Example() {
	source, err := sqlite.New(":memory:")
	if err != nil {
		log.Panic(err)
	}
	rows, err := source.Query(context.Background(), "SELECT '=1+1' AS note, NULL AS total", nil)
	if err != nil {
		log.Panic(err)
	}
	defer rows.Close()

	format, err := csv.New(csv.Config{Delimiter: ';', NullText: "n/a"})
	if err != nil {
		log.Panic(err)
	}
	var file strings.Builder
	summary, err := format.Encode(&file, rows)
	if err != nil {
		log.Panic(err)
	}
	fmt.Printf("%q, %d guarded\n", file.String(), summary.GuardedCells)
	// Output: "note;total\r\n'=1+1;n/a\r\n", 1 guarded
}
