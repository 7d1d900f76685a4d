package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// suggest ends the message about an unknown name with the near match, or else
// with all the known ones.
func suggest(name string, known []string) string {
	if len(known) == 0 {
		return "there are none"
	}
	distance := func(other string) int {
		return levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(other))
	}
	known = slices.Sorted(slices.Values(known))
	nearest := slices.MinFunc(known, func(a, b string) int { return distance(a) - distance(b) })
	if d := distance(nearest); d <= max(2, len(nearest)/3) && d < len(nearest) {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	return "use one of: " + strings.Join(known, ", ")
}
