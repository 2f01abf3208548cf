// Package lemmas is the journal of a long proof: a text file with a line for each hard result.
//
// Each line stands alone and ends with its checksum. So journals can be joined with cat, several
// runs can append to one, and a line that a crash cut short costs only the work of proving it again.
package lemmas

import (
	"bufio"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"strings"
	"sync"

	"example.com/foothold/position"
	"example.com/foothold/search/solver"
)

const (
	magic      = "foothold-journal"
	lemmaLine  = "lemma %x %x %d %d %d %d"
	headerLine = magic + " %d %s %d"
	// maxLine has room for the run of zeros that a power cut can leave in a file.
	maxLine = 64 << 20
)

// versions change with the meaning of a game's lemmas. Version 2 adds Çotanak's zones, and reads version 1 as it is.
var versions = [...]int{position.Cotanak: 2, position.Towers: 1}

func header(p position.Position, version int) string {
	return fmt.Sprintf(headerLine, version, p.Game(), p.Size())
}

func sealed(line string) string {
	return fmt.Sprintf("%s %08x", line, crc32.ChecksumIEEE([]byte(line)))
}

// Read passes on each lemma of a journal, which must be for p's game and size. It counts the lines that are damaged.
func Read(r io.Reader, p position.Position, each func(solver.Lemma)) (damaged int, err error) {
	lines, begun := bufio.NewScanner(r), false
	lines.Buffer(nil, maxLine)
	want, first := header(p, versions[p.Game()]), header(p, 1)
	for number := 1; lines.Scan(); number++ {
		line := strings.TrimSpace(strings.TrimPrefix(lines.Text(), "\uFEFF"))
		// A journal that was cut short and then joined to another has the next header on its last line.
		start := strings.LastIndex(line, magic)
		found := strings.TrimRight(line[max(start, 0):], "\x00")
		switch lemma, whole := parse(line); {
		case line == "":
		case found == want || found == first:
			begun, damaged = true, damaged+min(start, 1)
		case start >= 0 && (strings.HasPrefix(want, found) || strings.HasPrefix(first, found)):
			damaged++ // The cut was in a header.
		case start >= 0:
			return 0, fmt.Errorf("line %d: this proof needs a journal that begins %q, not %.60q", number, want, found)
		case !begun:
			return 0, fmt.Errorf("it is not the journal of a proof, which is ASCII text that begins %q, not %.40q", want, line)
		case whole:
			each(lemma)
		default:
			damaged++
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return 0, errors.New("it has a line that is too long for the journal of a proof")
	}
	return damaged, lines.Err()
}

func parse(line string) (l solver.Lemma, whole bool) {
	_, err := fmt.Sscanf(line, lemmaLine, &l.First, &l.Second, &l.Waits, &l.Lower, &l.Upper, &l.Nodes)
	return l, err == nil && format(l) == line
}

func format(l solver.Lemma) string {
	return sealed(fmt.Sprintf(lemmaLine, uint64(l.First), uint64(l.Second), l.Waits, l.Lower, l.Upper, l.Nodes))
}

// Journal appends to a file. Any goroutine may use it.
type Journal struct {
	mutex sync.Mutex
	file  *os.File
	err   error
}

// Append opens a journal for p's game and size, and makes the file if there is none. [Read] it first.
func Append(path string, p position.Position) (*Journal, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	if _, err = fmt.Fprintln(file, header(p, versions[p.Game()])); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &Journal{file: file}, nil
}

// Add writes a lemma at once, so that it outlives the program. After an error it writes no more.
func (j *Journal) Add(l solver.Lemma) error {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	if j.err == nil {
		_, j.err = fmt.Fprintln(j.file, format(l))
	}
	return j.err
}

// Close returns the first error of any write too.
func (j *Journal) Close() error { return errors.Join(j.err, j.file.Close()) }
