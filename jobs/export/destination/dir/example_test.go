package dir_test

import (
	"context"
	"fmt"
	"log"

	"github.com/pawl/pawl/jobs/export/destination/dir"
)

// The destination goes in an export.Report. Its links go in the notices.
func Example() {
	folder, err := dir.New(dir.Config{Path: "/srv/exports", URL: "https://files.example.com/exports"})
	if err != nil {
		log.Panic(err)
	}
	fmt.Println(folder.Link(context.Background(), "sales/first week.csv"))
	// Output: https://files.example.com/exports/sales/first%20week.csv <nil>
}
