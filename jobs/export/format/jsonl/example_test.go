package jsonl_test

import (
	"context"
	"log"
	"os"

	"github.com/pawl/pawl/jobs/export/format/jsonl"
	"github.com/pawl/pawl/jobs/export/source/sqlite"
)

// The format goes in an export.Report. This is what a job then does with it.
func Example() {
	source, err := sqlite.New(":memory:")
	if err != nil {
		log.Panic(err)
	}
	rows, err := source.Query(context.Background(), "SELECT 9007199254740993 AS id, NULL AS note", nil)
	if err != nil {
		log.Panic(err)
	}
	defer rows.Close()

	if _, err := (jsonl.Format{}).Encode(os.Stdout, rows); err != nil {
		log.Panic(err)
	}
	// Output: {"id":9007199254740993,"note":null}
}
