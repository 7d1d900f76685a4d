package sqlite_test

import (
	"context"
	"fmt"
	"log"

	"github.com/pawl/pawl/jobs/export"
	"github.com/pawl/pawl/jobs/export/source/sqlite"
)

// The source goes in an export.Report. This is what a job then does with it.
func Example() {
	source, err := sqlite.New(":memory:")
	if err != nil {
		log.Panic(err)
	}
	rows, err := source.Query(context.Background(), "SELECT :n * 2 AS twice", []export.Arg{{Name: "n", Kind: export.Int, Value: "21"}})
	if err != nil {
		log.Panic(err)
	}
	defer rows.Close()
	row, err := rows.Next()
	if err != nil {
		log.Panic(err)
	}
	fmt.Printf("%s is %s\n", rows.Columns()[0].Name, row[0])
	// Output: twice is 42
}
