// Package epd reads suites of positions with known answers. Each line is a FEN
// and its fields, such as "r3/4/4/3b r ;D1 2 ;margin 0 ;best a3 b4".
package epd

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"sync"

	"example.com/foothold/internal/format/textfile"
	"example.com/foothold/position"
)

// Entry is one line of a suite.
type Entry struct {
	// Line counts from 1.
	Line     int
	Position position.Position
	Fields   []Field
}

// Field is a name, in lower case, and the words after it.
type Field struct {
	Name  string
	Words []string
}

// Words is the value of the first field with a lower-case name, and whether there is one.
func (e Entry) Words(name string) ([]string, bool) {
	for _, field := range e.Fields {
		if field.Name == name {
			return field.Words, true
		}
	}
	return nil, false
}

// Int is the value of a field that must hold one whole number.
func (e Entry) Int(name string) (int, error) {
	words, ok := e.Words(name)
	if !ok {
		return 0, fmt.Errorf("line %d has no ;%s", e.Line, name)
	}
	text := strings.Join(words, " ")
	number, err := strconv.Atoi(text)
	if err != nil {
		return 0, fmt.Errorf("line %d: ;%s needs a whole number, not %.80q", e.Line, name, text)
	}
	return number, nil
}

// ReadFile is [Read] on a file, whose name it adds to errors.
func ReadFile(path string, game *position.Game) ([]Entry, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // only read
	entries, err := Read(file, game)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return entries, nil
}

// Read parses a suite of at least one position. Blank lines and comments after
// a # are skipped. If game is nil, each FEN's letters tell it, and a FEN with
// only Red in it takes the game of the suite's first that has more.
func Read(r io.Reader, game *position.Game) ([]Entry, error) {
	text, err := textfile.ReadAll(r)
	if err != nil {
		return nil, err
	}
	entries, fens := split(text)
	if len(entries) == 0 {
		return nil, errors.New("the suite has no positions")
	}
	gameOfSuite := sync.OnceValues(func() (position.Game, error) { return position.GameOfFEN(strings.Join(fens, " ")) })
	for i, fen := range fens {
		if entries[i].Position, err = parseFEN(fen, game, gameOfSuite); err != nil {
			return nil, fmt.Errorf("line %d: %w", entries[i].Line, err)
		}
	}
	return entries, nil
}

// split makes an entry of each line, all but its position, which it leaves as text.
func split(text string) (entries []Entry, fens []string) {
	number := 0
	for line := range strings.Lines(text) {
		number++
		line, _, _ = strings.Cut(line, "#")
		if strings.Trim(line, "; \t\n") == "" {
			continue
		}
		fen, fields, _ := strings.Cut(line, ";")
		entry := Entry{Line: number}
		for field := range strings.SplitSeq(fields, ";") {
			if words := strings.Fields(field); len(words) > 0 {
				entry.Fields = append(entry.Fields, Field{strings.ToLower(words[0]), words[1:]})
			}
		}
		entries, fens = append(entries, entry), append(fens, fen)
	}
	return entries, fens
}

func parseFEN(fen string, game *position.Game, gameOfSuite func() (position.Game, error)) (position.Position, error) {
	if game != nil {
		return position.ParseFEN(*game, fen)
	}
	found, err := position.GameOfFEN(fen)
	if err != nil {
		found, err = gameOfSuite()
	}
	if err != nil {
		return position.Position{}, err
	}
	return position.ParseFEN(found, fen)
}
