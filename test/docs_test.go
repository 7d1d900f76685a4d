package test

import (
	"fmt"
	"go/ast"
	"go/doc"
	"go/doc/comment"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pawl/pawl/internal/engine"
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

// files lists the module's files whose names match a pattern.
func files(t *testing.T, pattern string) (found []string) {
	err := filepath.WalkDir("..", func(path string, _ fs.DirEntry, err error) error {
		if ok, _ := filepath.Match(pattern, filepath.Base(path)); ok {
			found = append(found, filepath.ToSlash(path))
		}
		return err
	})
	if err != nil || len(found) == 0 {
		t.Fatal("no files like", pattern, err)
	}
	return found
}

func squeeze(text string) string { return " " + strings.Join(strings.Fields(text), " ") + " " }

// among reports whether one of the texts holds the words of snippet, in a row.
func among(texts []string, snippet string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(squeeze(text), squeeze(snippet)) })
}

// examples returns the text of each file of Examples, and the output of each Example.
func examples(t *testing.T) (code, outputs []string) {
	for _, path := range files(t, "example*_test.go") {
		code = append(code, read(t, path))
		for _, example := range doc.Examples(parse(t, path)) {
			outputs = append(outputs, example.Output)
		}
	}
	return code, outputs
}

func parse(t *testing.T, path string) *ast.File {
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestCodeInTheManualComesFromExamplesAndDiagramsFromGraphs(t *testing.T) {
	code, diagrams := examples(t)
	for _, golden := range files(t, "*.mmd") {
		diagrams = append(diagrams, read(t, golden))
	}
	for _, page := range pages(t) {
		for _, block := range regexp.MustCompile("(?s)```(go|mermaid)\n(.*?)```").FindAllStringSubmatch(read(t, page), -1) {
			switch language, text := block[1], block[2]; {
			case language == "go" && !among(code, text):
				t.Errorf("%s has code that no example*_test.go has:\n%s", page, text)
			case language == "mermaid" && strings.Contains(text, "stateDiagram") && !among(diagrams, text):
				t.Errorf("%s has a diagram that no Example prints and no golden file holds:\n%s", page, text)
			}
		}
	}
}

func TestEveryPublicPackageHasAnOverviewAndAnExample(t *testing.T) {
	overviews, exemplified := map[string]string{}, map[string]bool{}
	private := regexp.MustCompile(`/(cmd|docs|internal|test|testdata)/`)
	for _, path := range slices.DeleteFunc(files(t, "*.go"), private.MatchString) {
		if file, folder := parse(t, path), filepath.Dir(path); strings.HasSuffix(path, "_test.go") {
			exemplified[folder] = exemplified[folder] || len(doc.Examples(file)) > 0
		} else {
			overviews[folder] += file.Doc.Text()
		}
	}
	code, _ := examples(t)
	for folder, overview := range overviews {
		if !strings.HasPrefix(overview, "Package "+filepath.Base(folder)+" ") {
			t.Errorf("%s has no overview", folder)
		}
		if !exemplified[folder] {
			t.Errorf("%s has no Example", folder)
		}
		for _, block := range new(comment.Parser).Parse(overview).Content {
			if snippet, ok := block.(*comment.Code); ok && !among(code, snippet.Text) {
				t.Errorf("the overview of %s has code that no example*_test.go has:\n%s", folder, snippet.Text)
			}
		}
	}
}

func TestTheREADMELinksEveryPage(t *testing.T) {
	readme := read(t, "../README.md")
	for _, page := range pages(t) {
		if link := "(docs/" + filepath.Base(page) + ")"; page != "../README.md" && !strings.Contains(readme, link) {
			t.Errorf("the README has no link %s", link)
		}
	}
}

func TestTheStatedSizesAreTheEngines(t *testing.T) {
	page := read(t, "../docs/limits.md")
	for row, limit := range map[string]int{
		"| `Config.MaxData` | %d MiB |":                                     engine.DefaultMaxData >> 20,
		"| A signal's payload | %d KiB ":                                    engine.MaxPayload >> 10,
		"| Signals kept for later | %d ":                                    engine.MaxSignals,
		"| The name of a type, queue or schedule; a label's key | %d bytes": engine.MaxName,
		"| A unique key, an order key, a label's value | %d bytes":          engine.MaxKey,
		"| Labels | %d ":                                engine.MaxLabels,
		"| Error text | %d KiB":                         engine.MaxError >> 10,
		"| A job becomes a suspect | After %d ":         engine.SuspectAfter,
		"| A suspect becomes a dead letter | After %d ": engine.BlameLimit,
	} {
		if row = fmt.Sprintf(row, limit); !strings.Contains(page, row) {
			t.Errorf("limits.md has no row %q", row)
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
