package compat

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/pawl/pawl/migrations"
)

const sumsFile = "migrations.sha256"

func TestAReleasedMigrationIsNeverEdited(t *testing.T) {
	for _, r := range releases(t) {
		for _, name := range edited(r.read(t, sumsFile), migrations.FS) {
			t.Errorf("migrations/%s is not as it was in %s: restore it, and add a migration", name, r)
		}
	}
}

func TestTheMigrationCheckTellsEditsFromAdditions(t *testing.T) {
	const first, second = "sqlite/0001_jobs.sql", "sqlite/0002_more.sql"
	create, drop := &fstest.MapFile{Data: []byte("CREATE")}, &fstest.MapFile{Data: []byte("DROP")}
	released := sums(fstest.MapFS{first: create})
	for name, c := range map[string]struct {
		files fstest.MapFS
		want  string
	}{
		"added":        {fstest.MapFS{first: create, second: drop}, ""},
		"edited":       {fstest.MapFS{first: drop}, first},
		"renamed":      {fstest.MapFS{second: create}, first},
		"put in front": {fstest.MapFS{"sqlite/0000_early.sql": drop, first: create}, first},
	} {
		if found := strings.Join(edited(released, c.files), " "); found != c.want {
			t.Errorf("%s: the check names %q, want %q", name, found, c.want)
		}
	}
}

// sums lists the migrations, each with its checksum and its place in the order.
func sums(files fs.FS) (list string) {
	for _, database := range got(fs.ReadDir(files, ".")) {
		for i, name := range got(fs.Glob(files, database.Name()+"/*")) {
			list += fmt.Sprintf("%s %d %x\n", name, i+1, sha256.Sum256(got(fs.ReadFile(files, name))))
		}
	}
	return list
}

func edited(released string, files fs.FS) (names []string) {
	now := sums(files)
	for line := range strings.Lines(released) {
		if !strings.Contains(now, line) {
			names = append(names, strings.Fields(line)[0])
		}
	}
	return names
}
