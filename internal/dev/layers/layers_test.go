// Package layers_test holds the packages to the order that docs/maintainers/architecture.md gives.
package layers_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

// A package may import only from its own layer and from later ones.
var layers = []string{
	"internal/cli", "internal/course", "internal/board", "internal/train", "internal/arena", "internal/analysis",
	"internal/player", "internal/format", "internal/dev/bench", "protocol", "search", "eval", "internal/wedge",
	"position", "internal/lanes", "internal/lines", "examples",
}

// apart are the folders that are not in the program, and may import whatever they need.
var apart = []string{
	".git", ".ci", "examples", "internal/dev", "protocol/internal/transcript",
	"search/solver/internal/moveorder",
}

// layerOf is -1 for a folder in no layer.
func layerOf(folder string) int {
	return slices.IndexFunc(layers, func(layer string) bool { return strings.HasPrefix(folder+"/", layer+"/") })
}

// Reading the files, where go list would choose among them, covers every system and build tag.
func TestImportsPointDown(t *testing.T) {
	module, edges := os.DirFS("../../.."), 0
	err := fs.WalkDir(module, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && (slices.Contains(apart, name) || entry.Name() == "testdata") {
			return fs.SkipDir
		}
		if err != nil || path.Ext(name) != ".go" || name == "main.go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		source, err := fs.ReadFile(module, name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly)
		if err != nil {
			return err
		}
		own := layerOf(path.Dir(name))
		if own < 0 {
			t.Errorf("%s is in no layer", name)
		}
		for _, spec := range file.Imports {
			if folder, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), "example.com/foothold/"); ours {
				if edges++; layerOf(folder) < own {
					t.Errorf("%s imports %s, which is not below it", name, folder)
				}
			}
		}
		return nil
	})
	if err != nil || edges == 0 {
		t.Errorf("found %d imports: %v", edges, err)
	}
}
