package s3_test

import (
	"context"
	"fmt"
	"log"
	"net/url"
	"time"

	"github.com/pawl/pawl/jobs/export/destination/s3"
)

// The destination goes in an export.Report. Its links go in the notices.
func Example() {
	bucket, err := s3.New(s3.Config{
		Endpoint: "http://127.0.0.1:9000", Region: "us-east-1", Bucket: "reports", Prefix: "exports",
		AccessKey: "exporter", SecretKey: "from your secret store", LinkExpiry: time.Hour,
	})
	if err != nil {
		log.Panic(err)
	}
	link, err := bucket.Link(context.Background(), "sales.csv")
	if err != nil {
		log.Panic(err)
	}
	signed, err := url.Parse(link)
	if err != nil {
		log.Panic(err)
	}
	fmt.Println(signed.Path, signed.Query().Get("X-Amz-Expires"))
	// Output: /reports/exports/sales.csv 3600
}
