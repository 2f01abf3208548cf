package web

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestEveryRefusalIsWordedInEveryLanguage(t *testing.T) {
	sources, _ := filepath.Glob("../calls/*.go")
	codes := map[string]bool{}
	for _, path := range sources {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, found := range regexp.MustCompile(`(?:refusal\(|Code = |position\.\w+: )"(\w+)"`).FindAllSubmatch(source, -1) {
			codes[string(found[1])] = true
		}
	}
	var words strings.Builder
	err := fs.WalkDir(Page(), "script", func(path string, _ fs.DirEntry, err error) error {
		source, _ := fs.ReadFile(Page(), path) // A folder has none.
		words.Write(source)
		return err
	})
	if err != nil || !codes["badFEN"] || !codes["notSaved"] || !codes["illegalTaken"] {
		t.Fatalf("found only %v: %v", codes, err)
	}
	for code := range codes {
		if got := strings.Count(words.String(), " "+code+`: "`); got != 3 {
			t.Errorf("%s is worded in %d languages, want 3", code, got)
		}
	}
}
