// Package openings reads a file of the positions from which a match's games begin.
package openings

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/internal/format/textfile"
	"example.com/foothold/position"
)

var (
	// openingStart finds where a line's opening begins, past any label: a FEN, startpos or a cell.
	openingStart = regexp.MustCompile(`(?:^|[\s,;"'|])([rbg\d]+/[rbg\d]+/[a-z\d/]*|startpos\b|[a-z]\d(?:$|[\s,;"'|]))`)
	anyFEN       = regexp.MustCompile(`\b(?:[rbg1-8]+/){3,}[rbg1-8]+\b`)
	moveNumber   = regexp.MustCompile(`\b\d+\.+`)
	pgnStart     = regexp.MustCompile(`^\s*\[\w+\s+"`)
	cellName     = regexp.MustCompile(`^(?:[a-z]\d|pass)$`)
)

var errNoOpenings = errors.New("there are no openings: give one a line, as a FEN or as moves")

// Opening is where both games of a pair begin.
type Opening struct {
	Start position.Position
	Moves []position.Move
}

// End is the position after the moves.
func (o Opening) End() position.Position {
	p := o.Start
	for _, move := range o.Moves {
		p = p.Play(move)
	}
	return p
}

// Read reads PGN, or a file with one opening a line: a FEN or "startpos", moves, or both.
// A nil game or a size of 0 is taken from the file's FENs, or else is the usual one.
func Read(path string, game *position.Game, size int) ([]Opening, error) {
	text, err := textfile.ReadFile(path)
	if err != nil {
		return nil, err
	}
	openings, err := parseOpenings(text, game, size)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return openings, nil
}

func parseOpenings(text string, game *position.Game, size int) ([]Opening, error) {
	if pgnStart.MatchString(text) {
		return parseRecords(text, game, size)
	}
	lines := strings.Split(strings.ToLower(text), "\n")
	for i, line := range lines {
		lines[i], _, _ = strings.Cut(line, "#")
	}
	start, err := startOfFile(anyFEN.FindAllString(strings.Join(lines, "\n"), 100), game, size)
	if err != nil {
		return nil, err
	}
	var openings []Opening
	var faults textfile.LineFaults
	for i, line := range lines {
		found := openingStart.FindStringSubmatchIndex(line)
		switch {
		case strings.TrimFunc(line, isSeparator) == "" || textfile.IsFence(line):
		case found == nil && len(openings)+faults.Count() == 0 && strings.Count(line, "/") < position.MinSize-1:
			// A title or a header.
		case found == nil:
			faults.Add(i+1, fmt.Errorf("%.80q is not a FEN, startpos or moves", strings.TrimSpace(line)))
		default:
			opening, err := parseRow(line[found[2]:], start)
			if err != nil && len(openings)+faults.Count() == 0 && isTitle(line, line[found[2]:found[3]]) {
				continue
			}
			faults.Add(i+1, err)
			openings = append(openings, opening)
		}
	}
	if len(openings)+faults.Count() == 0 {
		return nil, errNoOpenings
	}
	return openings, faults.Err()
}

// parseRecords takes each record's moves, all of them, as an opening.
func parseRecords(text string, game *position.Game, size int) ([]Opening, error) {
	var openings []Opening
	for g, err := range pgn.Read(strings.NewReader(text), "", pgn.Options{Game: game, Size: size, OpenEnded: true}) {
		if errors.Is(err, pgn.ErrNoVariant) {
			return nil, fmt.Errorf("%w: add --game cotanak or --game towers", err)
		} else if err != nil {
			return nil, err
		}
		game, size = cmp.Or(game, new(g.Start.Game())), cmp.Or(size, g.Start.Size())
		openings = append(openings, Opening{g.Start, g.Moves})
		if g.Start.Game() != *game || g.Start.Size() != size {
			return nil, fmt.Errorf("game %d is not on the match's board, %v of size %d", len(openings), *game, size)
		}
		if g.Final().Over() {
			return nil, fmt.Errorf("game %d is already over", len(openings))
		}
	}
	if len(openings) == 0 {
		return nil, errNoOpenings
	}
	return openings, nil
}

// isTitle tells whether what looked like an opening is part of a title, such as "Q1" or a date.
func isTitle(line, lookalike string) bool {
	return !strings.HasPrefix(strings.TrimFunc(line, isSeparator), lookalike) &&
		!strings.Contains(line, "startpos") && strings.Count(lookalike, "/") < position.MinSize-1 &&
		!strings.ContainsAny(lookalike[:1], "abcdefgh")
}

func startOfFile(fens []string, game *position.Game, size int) (position.Position, error) {
	if len(fens) > 0 && size == 0 {
		if rows := strings.Count(fens[0], "/") + 1; rows <= position.MaxSize {
			size = rows
		}
	}
	if game != nil {
		return position.Start(*game, size)
	}
	for _, fen := range fens {
		if found, err := position.GameOfFEN(fen); err == nil {
			return position.Start(found, size)
		}
	}
	if len(fens) > 0 {
		return position.Position{}, position.ErrAmbiguousGame
	}
	return position.Start(position.Cotanak, size)
}

func isSeparator(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,;"'|`, r) }

// parseRow also takes moves in a column before a FEN: they lead to it, or else are played from it.
func parseRow(text string, start position.Position) (Opening, error) {
	opening, err := parseOpening(text, start)
	fen := anyFEN.FindStringIndex(text)
	if fen == nil || fen[0] == 0 || strings.Contains(text[:fen[0]], "/") {
		return opening, err
	}
	later, laterErr := parseOpening(text[fen[0]:], start)
	if laterErr != nil || err == nil && opening.End() == later.End() {
		return opening, laterErr
	}
	return parseOpening(later.End().FEN()+" "+text[:fen[0]], start)
}

// parseOpening reads from the start of an opening. A later column that does
// not begin with a move is a remark, as are the fields of an .epd line.
func parseOpening(text string, start position.Position) (Opening, error) {
	var words []string
	for i, column := range strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(",;\t|", r) }) {
		more := strings.FieldsFunc(moveNumber.ReplaceAllString(column, " "), isSeparator)
		if i > 0 && len(more) > 0 && !continuesOpening(more) {
			break
		}
		words = append(words, more...)
	}
	opening := Opening{Start: start}
	if len(words) > 0 && strings.Contains(words[0], "/") {
		length := min(2, len(words))
		p, err := position.ParseFEN(start.Game(), strings.Join(words[:length], " "))
		if err != nil {
			return opening, err
		}
		if p.Size() != start.Size() {
			return opening, fmt.Errorf("the board has %d rows, but the match's has %d", p.Size(), start.Size())
		}
		opening.Start, words = p, words[length:]
	}
	words = slices.DeleteFunc(words, func(word string) bool {
		return word == "startpos" || word == "moves" || word != "0000" && isNumber(word)
	})
	p := opening.Start
	for _, word := range words {
		move, err := p.ParseMove(word)
		if err != nil {
			return opening, err
		}
		opening.Moves, p = append(opening.Moves, move), p.Play(move)
	}
	if p.Over() {
		return opening, errors.New("the game is already over")
	}
	return opening, nil
}

// continuesOpening tells moves or a FEN's mover from a remark, and from an .epd field such as "D1 2".
func continuesOpening(words []string) bool {
	if len(words) == 1 && len(words[0]) == 1 || words[0] == "moves" {
		return true
	}
	return cellName.MatchString(words[0]) && (len(words) == 1 || !isNumber(words[1]))
}

func isNumber(word string) bool { return strings.Trim(word, "0123456789") == "" }
