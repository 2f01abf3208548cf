package class

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"example.com/foothold/internal/format/folders"
)

func hash(parts ...any) [sha256.Size]byte { return sha256.Sum256(fmt.Appendf(nil, "%q", texts(parts))) }

func texts(parts []any) []string {
	words := make([]string, len(parts))
	for i, part := range parts {
		words[i] = fmt.Sprint(part)
	}
	return words
}

// digest is short enough for a file's name.
func digest(parts ...any) string {
	sum := hash(parts...)
	return fmt.Sprintf("%x", sum[:8])
}

// draw is a random number that depends on its arguments alone.
func draw(parts ...any) uint64 {
	sum := hash(parts...)
	return binary.BigEndian.Uint64(sum[:])
}

// sumFiles is a digest of the names and contents of files and folders, without those that are hidden.
// What cannot be read counts as empty, since a bot cannot read it either.
func sumFiles(paths, hidden []string) string {
	var skipped []os.FileInfo
	for _, path := range hidden {
		if info, err := os.Stat(path); err == nil {
			skipped = append(skipped, info)
		}
	}
	sum := ""
	for _, path := range paths {
		path, _ = filepath.Abs(path)
		root, _ := filepath.EvalSymlinks(path)
		sum = digest(sum, path)
		_ = filepath.WalkDir(root, func(path string, file fs.DirEntry, _ error) error {
			info, err := os.Stat(path)
			if err != nil || file == nil {
				return nil //nolint:nilerr // as above
			}
			isHidden := slices.ContainsFunc(skipped, func(other os.FileInfo) bool { return os.SameFile(info, other) })
			seen := !isHidden && (path == root || !folders.IsClutter(file.Name()))
			if !seen && file.IsDir() {
				return fs.SkipDir
			}
			if seen && info.Mode().IsRegular() {
				content, _ := checksum(path)
				sum = digest(sum, path[len(root):], content)
			}
			return nil
		})
	}
	return sum
}
