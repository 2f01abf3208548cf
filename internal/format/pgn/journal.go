package pgn

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"sync"
	"time"

	"example.com/foothold/internal/format/safefile"
)

// lockPatience is far longer than another program needs to append a game.
const lockPatience = 30 * time.Second

// Journal is a PGN file that games are appended to. Any number of goroutines
// may share it. The caller keeps other programs off the file, with [safefile.TryLock].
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
	var head [2]byte
	_, _ = file.ReadAt(head[:], 0) // short for a short file, and refused by a pipe
	if mark := string(head[:]); mark == "\xff\xfe" || mark == "\xfe\xff" {
		err := fmt.Errorf("%s is not UTF-8, so games cannot be added to it: save it as UTF-8", path)
		return nil, errors.Join(err, file.Close())
	}
	return &Journal{file: file}, nil
}

// Append hands a game to the operating system before it returns, so killing the
// program cannot lose it. If it fails, the file is left as it was.
func (j *Journal) Append(g *Game) error {
	text := g.PGN()
	j.mu.Lock()
	defer j.mu.Unlock()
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
		// By name, since Windows will not truncate through a handle that was opened to append.
		// If this fails too, what is left is a torn record, which readers skip.
		_ = os.Truncate(j.file.Name(), info.Size())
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
// Any number of programs may call it at once.
func Append(path string, g *Game) error {
	release, err := safefile.Lock(path, lockPatience)
	if err != nil {
		return fmt.Errorf("the game was not saved: %w", err)
	}
	defer release()
	journal, err := OpenJournal(path)
	if err != nil {
		return fmt.Errorf("the game was not saved: %w", err)
	}
	return errors.Join(journal.Append(g), journal.Close())
}

// tailBytes holds a few whole records.
const tailBytes = 256 << 10

// TornEnd is the offset of a file's last record if it was cut off, or else -1. Only a
// record of the given Event counts, so that no one else's text is taken for one.
func TornEnd(path, event string) (int64, error) {
	file, err := os.Open(path)
	if err != nil {
		return -1, err
	}
	defer file.Close() //nolint:errcheck // only read
	info, err := file.Stat()
	if err != nil {
		return -1, err
	}
	tail := make([]byte, min(info.Size(), tailBytes))
	if _, err := file.ReadAt(tail, info.Size()-int64(len(tail))); err != nil {
		return -1, err
	}
	ends := regexp.MustCompile(`(?:1-0|0-1|1/2-1/2|\*)\r?\n\r?\n`).FindAllIndex(tail, -1)
	if len(ends) > 0 {
		tail = tail[ends[len(ends)-1][1]:]
	}
	first := bytes.TrimSpace(appendTag(nil, Tag{"Event", event}))
	if len(tail) == 0 || !bytes.HasPrefix(tail, first[:min(len(first), len(tail))]) {
		return -1, nil
	}
	for _, err := range Read(bytes.NewReader(tail), "", Options{}) {
		if err == nil {
			return -1, nil
		}
	}
	return info.Size() - int64(len(tail)), nil
}
