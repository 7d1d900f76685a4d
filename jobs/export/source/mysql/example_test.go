package mysql_test

import (
	"fmt"
	"log"

	"github.com/pawl/pawl/jobs/export/source/mysql"
)

// The source goes in an export.Report, whose queries it checks without connecting.
func Example() {
	source, err := mysql.New("mysql://reader@db.example.com:3306/shop?tls=true")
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
