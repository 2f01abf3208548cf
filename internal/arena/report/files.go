package report

import (
	"io"
	"os"
	"path/filepath"
	"slices"

	"example.com/foothold/internal/format/pgn"
)

// ExpandPatterns does for *.pgn what the shells of Windows leave to programs.
func ExpandPatterns(names []string) (paths []string) {
	for _, name := range names {
		matches, _ := filepath.Glob(name)
		if _, err := os.Stat(name); err == nil || matches == nil {
			matches = []string{name}
		}
		paths = append(paths, matches...)
	}
	return paths
}

// ReadFiles reads each file once, however often it is named, and stdin for "-".
func (m *Merger) ReadFiles(paths []string, stdin io.Reader, options pgn.Options) error {
	var done []os.FileInfo
	for _, path := range paths {
		games := pgn.ReadFile(path, options)
		if path == "-" {
			games = pgn.Read(stdin, "stdin", options)
		} else if info, err := os.Stat(path); err == nil {
			if slices.ContainsFunc(done, func(earlier os.FileInfo) bool { return os.SameFile(info, earlier) }) {
				continue
			}
			done = append(done, info)
		}
		if err := m.Read(games); err != nil {
			return err
		}
	}
	return nil
}
