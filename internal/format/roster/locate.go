package roster

import (
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Locate is the path of a folder that a roster in the folder home names. A leading ~/ is left as it is.
func Locate(home, folder string) string {
	folder = strings.ReplaceAll(folder, `\`, "/")
	switch {
	case strings.HasPrefix(folder, "~/"):
		return filepath.FromSlash(folder)
	case filepath.IsAbs(folder):
		return OnDisk(filepath.FromSlash(folder))
	}
	return OnDisk(filepath.Join(home, folder))
}

// OnDisk spells a path as the disk does, where they differ only in Unicode form: macOS and
// its zip files keep an accent apart from its letter. Any other path is returned as it is.
func OnDisk(path string) string {
	const longestPath = 4096
	if len(path) > longestPath || !strings.ContainsFunc(path, func(r rune) bool { return r > unicode.MaxASCII }) || exists(path) {
		return path
	}
	clean := filepath.Clean(path)
	if filepath.Dir(clean) == clean {
		return path
	}
	parent, name := OnDisk(filepath.Dir(clean)), filepath.Base(clean)
	if same := filepath.Join(parent, name); exists(same) {
		return same
	}
	siblings, _ := os.ReadDir(parent) // A folder that is not there is reported by whoever uses it.
	for _, sibling := range siblings {
		if norm.NFC.String(sibling.Name()) == norm.NFC.String(name) {
			return filepath.Join(parent, sibling.Name())
		}
	}
	return path
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
