package testserver

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

// Tool returns the path of an installed program, such as duckdb, chromium or
// psql. PostgreSQL's programs come from the same folder as the test servers.
func Tool(t TB, name string) string {
	t.Helper()
	if dir := postgresBin(); dir != "" {
		if path, err := exec.LookPath(filepath.Join(dir, name)); err == nil {
			return path
		}
	}
	if name != "psql" {
		skipIfShort(t, name)
	}
	return find(t, name)
}

// find looks for a program in dirs, among those that test/tools/install
// fetched, on PATH, and where daemons live, which is not on everyone's PATH.
func find(t TB, name string, dirs ...string) string {
	t.Helper()
	dirs = append(dirs, filepath.Join(toolsDir(), "bin"))
	dirs = append(dirs, filepath.SplitList(os.Getenv("PATH"))...)
	for _, dir := range append(dirs, "/usr/sbin") {
		if path, err := exec.LookPath(filepath.Join(dir, name)); err == nil {
			return path
		}
	}
	missing(t, name)
	return ""
}

// toolsDir is where test/tools/install puts programs; the two must agree.
// Root's is outside its home, which the user that servers run as cannot read.
func toolsDir() string {
	if dir := os.Getenv("PAWL_TEST_TOOLS"); dir != "" {
		return dir
	}
	if os.Geteuid() == 0 && runtime.GOOS == "linux" {
		return "/var/cache/pawl"
	}
	if dir := os.Getenv("XDG_CACHE_HOME"); dir != "" {
		return filepath.Join(dir, "pawl")
	}
	return filepath.Join(os.Getenv("HOME"), ".cache", "pawl")
}
