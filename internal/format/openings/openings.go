// Package openings reads a file of the positions from which a match's games begin.
package openings

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/internal/format/textfile"
	"example.com/foothold/position"
)

const (
	// maxKept is the pairs of games in a match's longest pairing. Later openings are checked, and never played.
	maxKept = 500_000
	// headLines are looked at to learn the format and the board.
	headLines = 1000
	// maxTitles is how many lines of other text may come before the first opening.
	maxTitles = 100
)

var (
	anyFEN = regexp.MustCompile(`(?i)\b(?:[rbg1-8]+/){3,}[rbg1-8]+\b`)
	pgnTag = regexp.MustCompile(`^\s*(?:\{[^}]*\}\s*)*\[\s*\w+\s*"`)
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

// Options may all be left out.
type Options struct {
	// A nil Game or a Size of 0 is taken from the file's first FENs, or else is the usual one.
	Game     *position.Game
	Size     int
	Encoding textfile.Encoding
	// Notice is told what the file holds that was not used.
	Notice func(string)
}

// Read reads PGN, or a file with one opening a line: a FEN or "startpos", moves, or both.
func Read(path string, options Options) ([]Opening, error) {
	return textfile.Parse(path, func(r io.Reader) ([]Opening, error) { return parse(r, path, options) })
}

// reader collects a file's openings.
type reader struct {
	Options
	openings []Opening
	count    int
	unused   textfile.Mentions
}

func parse(source io.Reader, path string, options Options) ([]Opening, error) {
	file := textfile.NewFile(source, options.Encoding)
	head, err := file.Head(headLines)
	if err != nil {
		return nil, err
	}
	r := &reader{Options: options}
	if slices.ContainsFunc(head, func(line textfile.Line) bool { return pgnTag.MatchString(line.Text) }) {
		err = r.readRecords(file)
	} else {
		err = r.readLines(file, head)
	}
	if err != nil {
		return nil, err
	}
	if r.count == 0 {
		return nil, errNoOpenings
	}
	r.unused.Tell(r.Notice, path+": this is no part of an opening, and is not used")
	if r.count > maxKept && r.Notice != nil {
		r.Notice(fmt.Sprintf("%s: only the first %d of its %d openings can be played", path, maxKept, r.count))
	}
	return r.openings, nil
}

func (r *reader) add(opening Opening) {
	if r.count++; r.count <= maxKept {
		r.openings = append(r.openings, opening)
	}
}

func (r *reader) readLines(file *textfile.File, head []textfile.Line) error {
	start, err := r.startOf(head)
	if err != nil {
		return err
	}
	var faults textfile.LineFaults
	var split words
	titles := 0
	for line, err := range file.Lines() {
		if err != nil {
			return err
		}
		text, _ := textfile.CutComment(line.Text)
		if split = wordsOf(text, split); len(split) == 0 || textfile.IsFence(text) {
			continue
		}
		opening, unused, err := parseLine(split, start)
		switch {
		case err == nil:
			r.add(opening)
		case r.count+faults.Count() > 0 || !isTitle(split):
			if faults.Add(line.Number, err); faults.Enough() {
				return faults.Err()
			}
		case titles == maxTitles:
			return fmt.Errorf("line %d: %w", line.Number, errNoOpenings)
		default:
			titles, unused = titles+1, split
		}
		if len(unused) > 0 {
			r.unused.Addf("%.40q (line %d)", unused, line.Number)
		}
	}
	return faults.Err()
}

// readRecords takes each record's moves, all of them, as an opening.
func (r *reader) readRecords(file io.Reader) error {
	game, size := r.Game, r.Size
	for g, err := range pgn.Read(file, "", pgn.Options{Game: game, Size: size, OpenEnded: true}) {
		if err != nil {
			return err
		}
		game, size = cmp.Or(game, new(g.Start.Game())), cmp.Or(size, g.Start.Size())
		r.add(Opening{g.Start, g.Moves})
		if g.Start.Game() != *game || g.Start.Size() != size {
			return fmt.Errorf("game %d is not on the match's board, %v of size %d", r.count, *game, size)
		}
		if g.Final().Over() {
			return fmt.Errorf("game %d is already over", r.count)
		}
		if g.HadVariations {
			r.unused.Addf("the variations in game %d", r.count)
		}
	}
	return nil
}

// startOf is the position that a line with no FEN begins from.
func (r *reader) startOf(head []textfile.Line) (position.Position, error) {
	var fens []string
	for _, line := range head {
		text, _ := textfile.CutComment(line.Text)
		if fen := anyFEN.FindString(text); fen != "" {
			fens = append(fens, fen)
		}
	}
	size := r.Size
	if len(fens) > 0 && size == 0 {
		if rows := strings.Count(fens[0], "/") + 1; rows <= position.MaxSize {
			size = rows
		}
	}
	switch game, err := position.GameOfFEN(strings.Join(fens, " ")); {
	case r.Game != nil:
		return position.Start(*r.Game, size)
	case len(fens) == 0:
		return position.Start(position.Cotanak, size)
	case err != nil:
		return position.Position{}, err
	default:
		return position.Start(game, size)
	}
}
