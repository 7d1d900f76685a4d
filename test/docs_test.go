package test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func read(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func pages(t *testing.T) []string {
	found, err := filepath.Glob("../docs/*.md")
	if len(found) == 0 {
		t.Fatal("no pages", err)
	}
	return append(found, "../README.md")
}

func TestGoCodeInTheLibrarysPagesComesFromCheckedCode(t *testing.T) {
	squeeze := func(code string) string { return strings.Join(strings.Fields(code), " ") }
	var checked strings.Builder
	err := filepath.WalkDir("..", func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".go") {
			checked.WriteString(squeeze(read(t, path)))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, page := range []string{"../README.md", "../docs/job-types.md", "../docs/waiting.md", "../docs/queues.md"} {
		for _, block := range regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(read(t, page), -1) {
			if !strings.Contains(checked.String(), squeeze(block[1])) {
				t.Errorf("%s has code that no Go file has:\n%s", page, block[1])
			}
		}
	}
}

func TestLinksInTheManualLeadSomewhere(t *testing.T) {
	notInAnchor := regexp.MustCompile(`[^\pL\pN _#\n-]`)
	for _, page := range pages(t) {
		for _, link := range regexp.MustCompile(`\]\(([^):#"]*)(?:#([^)]*))?\)`).FindAllStringSubmatch(read(t, page), -1) {
			target := page
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if link[2] != "" {
				text := strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(read(t, target)), ""), " ", "-")
				if !strings.Contains(text, "#-"+link[2]+"\n") {
					t.Errorf("%s: %s has no heading %s", page, target, link[2])
				}
			}
		}
	}
}
