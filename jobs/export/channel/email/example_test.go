package email_test

import (
	"fmt"
	"log"
	"maps"
	"slices"

	"github.com/pawl/pawl/jobs/export/channel/email"
)

// The channel goes in export.Config.Channels. It has a member for each recipient.
func Example() {
	finance, err := email.New(email.Config{
		Host: "smtp.example.com", Username: "exports", Password: "from your secret store",
		From: "Exports <exports@example.com>",
		To:   []string{"Accounts <accounts@example.com>", "audit@example.com"},
	})
	if err != nil {
		log.Panic(err)
	}
	fmt.Println(slices.Sorted(maps.Keys(finance)))
	// Output: [accounts@example.com audit@example.com]
}
