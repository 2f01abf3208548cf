package epd

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"example.com/foothold/internal/format/textfile"
	"example.com/foothold/position"
)

// maxFields is the most on one line.
const maxFields = 256

// ReadFile is [Read] on a file in UTF-8, whose name it adds to errors.
func ReadFile(path string, game *position.Game) ([]Entry, error) {
	return textfile.Parse(path, func(r io.Reader) ([]Entry, error) { return Read(r, game, nil) })
}

// Read parses a suite of at least one position, and stops at its first bad line. Blank lines
// and comments after a # are skipped. If game is nil, each FEN's letters tell it, and a FEN
// with only Red in it takes the game of the suite's first that has more.
func Read(r io.Reader, game *position.Game, encoding textfile.Encoding) ([]Entry, error) {
	suite, err := textfile.ReadAll(r, encoding)
	if err != nil {
		return nil, err
	}
	var entries []Entry
	var undecided []int // the entries whose FENs could be of any game
	var gameOfSuite *position.Game
	for number, line := range textfile.Numbered(suite) {
		text, comment := textfile.CutComment(unquoted(line))
		if textfile.IsBlank(text) {
			continue
		}
		entry := Entry{Line: number}
		decided, err := entry.parse(text, game)
		if err != nil {
			return nil, &textfile.LineError{Line: number, Err: err}
		}
		if strings.Contains(comment, ";") {
			entry.Hidden = comment
		}
		if !decided {
			undecided = append(undecided, len(entries))
		} else if gameOfSuite == nil {
			gameOfSuite = new(entry.Position.Game())
		}
		entries = append(entries, entry)
	}
	switch {
	case len(entries) == 0:
		return nil, errors.New("the suite has no positions")
	case gameOfSuite == nil:
		return nil, &textfile.LineError{Line: entries[0].Line, Err: position.ErrAmbiguousGame}
	}
	for _, i := range undecided {
		entries[i].Position, err = position.ParseFEN(*gameOfSuite, entries[i].Position.FEN())
		if err != nil {
			return nil, &textfile.LineError{Line: entries[i].Line, Err: err}
		}
	}
	return entries, nil
}

// unquoted undoes what a spreadsheet does to a line that it holds in one cell.
func unquoted(line string) string {
	if len(line) < 2 || line[0] != '"' || line[len(line)-1] != '"' {
		return line
	}
	inner := line[1 : len(line)-1]
	if strings.Contains(strings.ReplaceAll(inner, `""`, ""), `"`) {
		return line
	}
	return strings.ReplaceAll(inner, `""`, `"`)
}

// parse reports whether the game is known. If it is not, the position is read as the first game's.
func (e *Entry) parse(text string, game *position.Game) (decided bool, err error) {
	if strings.Count(text, `"`)%2 == 1 {
		return false, errors.New("a quote is never closed")
	}
	var fen []string
	first := true
	for field := range textfile.Fields(text, ";") {
		words := strings.Fields(strings.ReplaceAll(field, `"`, " "))
		if first {
			fen, words = cutFEN(words)
			first = false
		}
		if len(words) == 0 {
			continue
		}
		if len(e.Fields) == maxFields {
			return false, fmt.Errorf("a line can have at most %d fields", maxFields)
		}
		e.Fields = append(e.Fields, Field{strings.ToLower(words[0]), words[1:]})
	}
	written := strings.Join(fen, " ")
	found, ambiguous := position.GameOfFEN(written)
	e.Position, err = position.ParseFEN(*cmp.Or(game, &found), written)
	return game != nil || ambiguous == nil, cmp.Or(textfile.Check(written), err)
}

// cutFEN takes the rows, the mover and any counters. Standard EPD has its first field right after them.
func cutFEN(words []string) (fen, rest []string) {
	end := min(2, len(words))
	for end < len(words) && strings.Trim(words[end], "0123456789-") == "" {
		end++
	}
	return words[:end], words[end:]
}
