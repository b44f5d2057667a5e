package manual_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"example.com/pig/internal/pigtest"
)

const root = "../.."

// example is a fenced block of a page.
type example struct {
	language, text string
	// excused is set by a line such as <!-- not run: it needs Docker --> just above the block.
	excused bool
}

var (
	fence  = regexp.MustCompile("^\\s*(?:```|~~~)(.*)\n")
	excuse = regexp.MustCompile(`^\s*<!-- not run: \S.* -->`)
)

// pages names the README and every page of the docs, from the top folder.
func pages(t *testing.T) []string {
	t.Helper()
	files, err := os.ReadDir(filepath.Join(root, "docs"))
	pigtest.Check(t, err)
	names := []string{"README.md"}
	for _, file := range files {
		if strings.HasSuffix(file.Name(), ".md") {
			names = append(names, "docs/"+file.Name())
		}
	}
	return names
}

// examplesOf gives the blocks of a page that have no excuse.
func examplesOf(t *testing.T, page string) (examples []example) {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(root, page))
	pigtest.Check(t, err)
	var (
		open     *example
		previous string
	)
	for line := range strings.Lines(string(text)) {
		mark := fence.FindStringSubmatch(line)
		switch {
		case mark != nil && open == nil:
			open = &example{language: mark[1], excused: excuse.MatchString(previous)}
		case mark != nil:
			if !open.excused {
				examples = append(examples, *open)
			}
			open = nil
		case open != nil:
			open.text += line
		}
		previous = line
	}
	if open != nil {
		t.Fatalf("%s has a block that is never closed", page)
	}
	return examples
}
