//go:build !linux

package dir

import "os"

// link is for Linux only. Elsewhere a file is always copied.
func link(*os.File, *os.Root, string) bool { return false }
