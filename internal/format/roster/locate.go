package roster

import (
	"path/filepath"
	"strings"

	"example.com/foothold/internal/format/folders"
)

// Locate is the path of a folder that a roster in the folder home names. A leading ~/ is left as it is.
func Locate(home, path string) string {
	path = strings.ReplaceAll(path, `\`, "/")
	switch {
	case strings.HasPrefix(path, "~/"):
		return filepath.FromSlash(path)
	case filepath.IsAbs(path):
		return folders.OnDisk(filepath.FromSlash(path))
	}
	return folders.OnDisk(filepath.Join(home, path))
}
