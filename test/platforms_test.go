//go:build !race

package test

import (
	"cmp"
	"encoding/json"
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// To compile for one more platform takes minutes, and to check types takes seconds.
// That finds what is missing or different there, but no fault inside a function of a
// dependency, in assembly or in linking: "make dist" does.
func TestTheCommandTypeChecksOnEveryReleasedPlatform(t *testing.T) {
	if testing.Short() {
		t.Skip("reads the source of every dependency")
	}
	platforms := regexp.MustCompile(`(?m)^PLATFORMS \?= (.+)$`).FindStringSubmatch(read(t, "../Makefile"))[1]
	for platform := range strings.FieldsSeq(platforms) {
		if err := typeCheck(t, "../cmd/exporter", platform); err != nil {
			t.Errorf("%s: %v", platform, err)
		}
	}
}

func TestTheTypeCheckNoticesACallThatWindowsLacks(t *testing.T) {
	dir := t.TempDir()
	err := errors.Join(
		os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module "+module), 0o666),
		os.WriteFile(filepath.Join(dir, "a.go"), []byte(`package a; import "syscall"; func f() { syscall.Umask(0) }`), 0o666),
		typeCheck(t, dir, "linux/arm64"),
	)
	if err != nil {
		t.Fatal(err)
	}
	if err := typeCheck(t, dir, "windows/amd64"); err == nil || !strings.Contains(err.Error(), "syscall.Umask") {
		t.Errorf("the check says %v", err)
	}
}

// typeCheck checks the package in dir and all that it imports.
func typeCheck(t *testing.T, dir, platform string) error {
	goos, goarch, _ := strings.Cut(platform, "/")
	listing := run(t, dir, []string{"GOOS=" + goos, "GOARCH=" + goarch, "CGO_ENABLED=0"},
		"go", "list", "-deps", "-json=ImportPath,Dir,GoFiles,ImportMap")
	positions, checked := token.NewFileSet(), map[string]*types.Package{"unsafe": types.Unsafe}
	for list := json.NewDecoder(strings.NewReader(listing)); list.More(); { // each after its imports
		var p struct {
			ImportPath, Dir string
			GoFiles         []string
			ImportMap       map[string]string
		}
		if err := list.Decode(&p); err != nil {
			return err
		}
		if checked[p.ImportPath] != nil {
			continue
		}
		files := make([]*ast.File, len(p.GoFiles))
		var err error
		for i, name := range p.GoFiles {
			if files[i], err = parser.ParseFile(positions, filepath.Join(p.Dir, name), nil, parser.SkipObjectResolution); err != nil {
				return err
			}
		}
		config := types.Config{
			Sizes:            types.SizesFor("gc", goarch),
			IgnoreFuncBodies: !strings.HasPrefix(p.ImportPath, module),
			Importer:         importer(func(path string) *types.Package { return checked[cmp.Or(p.ImportMap[path], path)] }),
		}
		if checked[p.ImportPath], err = config.Check(p.ImportPath, positions, files, nil); err != nil {
			return err
		}
	}
	return nil
}

type importer func(path string) *types.Package

func (find importer) Import(path string) (*types.Package, error) { return find(path), nil }
