package pgn

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"example.com/foothold/internal/format/textfile"
)

// Journal is a PGN file that games are appended to. Any number of goroutines
// and programs may append to one file at once.
type Journal struct {
	mu   sync.Mutex
	file *os.File
}

// OpenJournal opens a file for appending, and creates it if there is none.
func OpenJournal(path string) (*Journal, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	head := make([]byte, textfile.HeadSize)
	n, _ := file.ReadAt(head, 0) // short for a short file, and refused by a pipe
	if textfile.IsWide(head[:n]) {
		return nil, errors.Join(fmt.Errorf("%s is not UTF-8, so games cannot be added to it: save it as UTF-8", path), file.Close())
	}
	return &Journal{file: file}, nil
}

// Append hands a game to the operating system before it returns, so killing the
// program cannot lose it. If it fails, the file is left as it was.
func (j *Journal) Append(g *Game) error {
	text := g.PGN()
	j.mu.Lock()
	defer j.mu.Unlock()
	defer lock(j.file)()
	if err := j.write(text); err != nil {
		return fmt.Errorf("the game was not saved: %w", err)
	}
	return nil
}

func (j *Journal) write(text string) error {
	info, err := j.file.Stat()
	if err != nil {
		return err
	}
	if size := info.Size(); size > 0 && info.Mode().IsRegular() {
		var tail [2]byte
		if _, err := j.file.ReadAt(tail[:], max(0, size-2)); err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		if !bytes.Equal(tail[:], []byte("\n\n")) {
			text = "\n\n" + text // keeps this record apart from a torn one
		}
	}
	if _, err = j.file.WriteString(text); err != nil {
		// If this fails too, what is left is a torn record, which readers skip.
		_ = j.file.Truncate(info.Size())
	}
	return err
}

// Close puts the games on the disk, and reports it if they did not get there.
func (j *Journal) Close() error {
	j.mu.Lock()
	defer j.mu.Unlock()
	info, err := j.file.Stat()
	if err == nil && info.Mode().IsRegular() {
		err = j.file.Sync()
	}
	return errors.Join(err, j.file.Close())
}

// Append adds one game to a file, which it creates if there is none, and puts it on the disk.
func Append(path string, g *Game) error {
	journal, err := OpenJournal(path)
	if err != nil {
		return fmt.Errorf("the game was not saved: %w", err)
	}
	return errors.Join(journal.Append(g), journal.Close())
}
