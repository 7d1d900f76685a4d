package postgres_test

import (
	"fmt"
	"log"

	"github.com/pawl/pawl/jobs/export/source/postgres"
)

// The source goes in an export.Report, whose queries it checks without connecting.
func Example() {
	source, err := postgres.New("postgres://reader@db.example.com/shop?sslmode=require")
	if err != nil {
		log.Panic(err)
	}
	fmt.Println(source.Placeholders("SELECT ':text' FROM orders WHERE placed_at >= :since"))
	_, err = source.Placeholders("SELECT 1; DROP TABLE orders")
	fmt.Println(err)
	// Output:
	// [since] <nil>
	// the query holds more than one statement
}
