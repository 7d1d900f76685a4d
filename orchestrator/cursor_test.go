package orchestrator_test

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/orchestrator"
	"github.com/pawl/pawl/states"
)

// FuzzCursor holds that a cursor is refused as invalid, or else that the pages from it on
// have every older match once, on both databases. The input overwrites the end of a true one.
func FuzzCursor(f *testing.F) {
	parked := jobs.Define("parked", jobs.Handlers[int]{states.Pending: {On: jobs.Signals{"go": states.Finished}}})
	ids := map[*node][]string{}
	for _, kind := range []string{"sqlite", "postgres"} {
		n := newWorld(f, kind).client(types(parked))
		ids[n] = n.addMany(9, func(i int) jobs.Request { return parked.New(i, jobs.Label("k", "v")) })
		for _, id := range ids[n][3:6] { // into the other table
			n.w.ok(n.Cancel(n.w.ctx, id))
		}
		slices.Sort(ids[n])
		slices.Reverse(ids[n])
	}
	const zero = "00000000-0000-0000-0000-000000000000"
	for i, end := range []string{"", "0", "f", "F", "g", "'", "\x00", "\xff", zero, strings.ReplaceAll(zero, "0", "f"), "{" + zero + "}", "urn:uuid:" + zero} {
		f.Add(end, uint8(i), uint8(i))
	}
	wellFormed := regexp.MustCompile(`^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`)
	f.Fuzz(func(t *testing.T, end string, job, shape uint8) {
		for n, all := range ids {
			id := all[int(job)%len(all)]
			cursor := id[:max(0, len(id)-len(end))] + end
			filter := []orchestrator.Filter{{}, {Type: "parked"}, {Labels: map[string]string{"k": "v"}}}[shape%3]
			filter.Cursor, filter.Limit = cursor, 2+int(shape/3%4)
			var got []string
			for filter.Cursor != "" {
				page, err := n.List(t.Context(), filter)
				if errors.Is(err, orchestrator.ErrInvalid) && !wellFormed.MatchString(cursor) {
					return
				} else if err != nil || !wellFormed.MatchString(cursor) {
					t.Fatalf("%q on %s: got %v", cursor, n.w.kind, err)
				}
				for _, info := range page.Jobs {
					got = append(got, info.ID)
				}
				filter.Cursor = page.Next
			}
			same(t, "what follows "+cursor+" on "+n.w.kind, got, slices.DeleteFunc(slices.Clone(all), func(id string) bool { return id >= cursor })...)
		}
	})
}
