// Package folders knows what other systems do to the folders that people bring.
package folders

import (
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// IsClutter tells the files and folders that systems, editors and interpreters leave among a person's own.
func IsClutter(name string) bool {
	switch name {
	case "__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini",
		"__pycache__", ".git", ".idea", ".vscode", ".venv", "venv":
		return true
	}
	return strings.HasPrefix(name, "._")
}

// OnDisk spells a path as the disk does, where they differ only in Unicode form: macOS and
// its zip files keep an accent apart from its letter. Any other path is returned as it is.
func OnDisk(path string) string {
	const longestPath = 4096
	isASCII := !strings.ContainsFunc(path, func(r rune) bool { return r > unicode.MaxASCII })
	clean := filepath.Clean(path)
	if isASCII || len(path) > longestPath || filepath.Dir(clean) == clean || exists(path) {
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
