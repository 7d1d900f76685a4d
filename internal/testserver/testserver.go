// Package testserver starts real, throwaway servers for tests and benchmarks.
//
// Every server listens on loopback, on a free port, keeps its data in a
// temporary folder and ends with the test that asked for it, or with the test
// binary if that dies first. Under "go test -short" only PostgreSQL is
// started, and a test that asks for anything else is skipped.
//
// A test whose server is not installed is skipped, unless CI or
// PAWL_TEST_REQUIRE is "true": then it fails. docs/contributing.md lists the
// environment variables that point tests at servers that already run.
package testserver

import (
	"fmt"
	"log"
	"os"
	"slices"
	"sync"
	"testing"
)

// TB is the part of [testing.TB] that a server needs from its owner.
// A program that is not a test passes a [Scope].
type TB interface {
	Helper()
	Cleanup(func())
	Fatalf(format string, args ...any)
	Skipf(format string, args ...any)
}

// shared owns the servers that outlive a single test.
var shared Scope

// Main runs the tests and then stops the servers that they shared:
//
//	func TestMain(m *testing.M) { os.Exit(testserver.Main(m)) }
func Main(m *testing.M) int {
	defer shared.Close()
	return m.Run()
}

// Scope owns servers in a program that is not a test. The zero value is ready
// to use. Any failure, a missing server included, ends the program.
type Scope struct {
	mu       sync.Mutex
	cleanups []func()
}

// Close stops the servers, the newest first.
func (s *Scope) Close() {
	s.mu.Lock()
	cleanups := s.cleanups
	s.cleanups = nil
	s.mu.Unlock()
	for _, cleanup := range slices.Backward(cleanups) {
		cleanup()
	}
}

// Helper does nothing.
func (s *Scope) Helper() {}

// Cleanup has Close call f.
func (s *Scope) Cleanup(f func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.cleanups = append(s.cleanups, f)
}

// Fatalf stops the servers and ends the program with the message.
func (s *Scope) Fatalf(format string, args ...any) {
	s.Close()
	log.Fatalf(format, args...)
}

// Skipf is Fatalf: a program cannot go on without its server.
func (s *Scope) Skipf(format string, args ...any) { s.Fatalf(format, args...) }

// sharing reports to one test but leaves what it starts running for the rest.
type sharing struct{ TB }

func (sharing) Cleanup(f func()) { shared.Cleanup(f) }

// skipIfShort keeps every server but PostgreSQL out of the quick suite.
func skipIfShort(t TB, name string) {
	t.Helper()
	if testing.Testing() && testing.Short() {
		skip(t, "tests that need "+name+" (make test-all runs them)")
	}
}

// missing ends a test whose program is not installed.
func missing(t TB, program string) {
	t.Helper()
	if os.Getenv("CI") == "true" || os.Getenv("PAWL_TEST_REQUIRE") == "true" {
		t.Fatalf("%s is not installed: run test/tools/install", program)
	}
	skip(t, "tests that need "+program+", which is not installed")
}

// skip notes what was skipped in the file that "make test" prints at its end.
func skip(t TB, what string) {
	t.Helper()
	if path := os.Getenv("PAWL_TEST_SKIPPED"); path != "" {
		file, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
		must(t, "record a skipped test", err)
		_, err = fmt.Fprintln(file, what)
		must(t, "record a skipped test", err)
		must(t, "record a skipped test", file.Close())
	}
	t.Skipf("skipping %s", what)
}

func must(t TB, operation string, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%s: %v", operation, err)
	}
}
