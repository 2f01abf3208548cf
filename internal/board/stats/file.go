// Package stats keeps a person's games against the computer, and sums them up.
package stats

import (
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"runtime"

	"example.com/foothold/internal/format/pgn"
)

// File is the PGN file that the games are kept in.
type File struct {
	path string
	// lost is why there is no path. It is no reason not to play.
	lost error
}

// In is the file in a folder, which need not exist yet.
func In(folder string) File { return File{path: filepath.Join(folder, "games.pgn")} }

// Usual is the file in FOOTHOLD_HOME, or else in the user's data folder.
func Usual() File {
	if home := os.Getenv("FOOTHOLD_HOME"); home != "" {
		return In(home)
	}
	folder, err := dataFolder()
	if err != nil {
		return File{lost: fmt.Errorf("there is no data folder (%w): set FOOTHOLD_HOME", err)}
	}
	return In(filepath.Join(folder, "foothold"))
}

func dataFolder() (string, error) {
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return os.UserConfigDir()
	}
	if folder := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(folder) {
		return folder, nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}

// Path is empty if there is no data folder.
func (f File) Path() string { return f.path }

// Append implements [Store].
func (f File) Append(r *pgn.Game) error {
	err := f.lost
	if err == nil {
		err = os.MkdirAll(filepath.Dir(f.path), 0o700)
	}
	if err != nil {
		return fmt.Errorf("the record was not saved: %w", err)
	}
	return pgn.Append(f.path, r)
}

// Records is [pgn.ReadFile], for which a missing file has no games.
func (f File) Records() iter.Seq2[*pgn.Game, error] {
	return func(yield func(*pgn.Game, error) bool) {
		if err := f.readable(); err != nil {
			yield(nil, err)
			return
		}
		for r, err := range pgn.ReadFile(f.path, pgn.Options{}) {
			if errors.Is(err, os.ErrNotExist) || !yield(r, err) {
				return
			}
		}
	}
}

// readable refuses a device or a pipe, which might never end.
func (f File) readable() error {
	if info, err := os.Stat(f.path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not an ordinary file", f.path)
	}
	return f.lost
}

// Read sums up the file.
func (f File) Read() (*Summary, error) { return Summarise(f, nil) }
