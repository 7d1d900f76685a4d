package main

import (
	"os"
	"path/filepath"
	"strings"
)

// splitOut parts a destination from the name within it, which takes in every
// folder that has a {field}. A folder alone leaves the name to the default.
func splitOut(out string) (place destinationSettings, file string) {
	if rest, ok := strings.CutPrefix(out, "s3://"); ok {
		bucket, key, _ := strings.Cut(rest, "/")
		if strings.HasSuffix(key, "/") && !strings.Contains(key, "{") {
			return destinationSettings{S3: out}, ""
		}
		return destinationSettings{S3: "s3://" + bucket}, key
	}
	if info, err := os.Stat(out); urlScheme.MatchString(out) {
		return destinationSettings{Dir: out}, ""
	} else if err == nil && info.IsDir() {
		return destinationSettings{Dir: absolute(out)}, ""
	}
	fixed, _, _ := strings.Cut(out, "{")
	folder, _ := filepath.Split(fixed)
	return destinationSettings{Dir: absolute(folder)}, filepath.ToSlash(out[len(folder):])
}

func sameFile(a, b string) bool {
	first, err1 := os.Stat(a)
	second, err2 := os.Stat(b)
	return err1 == nil && err2 == nil && os.SameFile(first, second)
}
