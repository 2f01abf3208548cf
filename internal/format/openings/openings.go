// Package openings reads a file of the positions from which a match's games begin.
package openings

import (
	"cmp"
	"errors"
	"fmt"
	"io"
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

var errNoOpenings = errors.New("there are no openings: give one a line, as a FEN or as moves")

// Opening is where both games of a pair begin.
type Opening struct {
	Start position.Position
	Moves []position.Move
}

// End is the position after the moves, which must be legal.
func (o Opening) End() position.Position {
	p, _ := o.play()
	return p
}

func (o Opening) play() (position.Position, error) {
	p := o.Start
	for _, move := range o.Moves {
		if err := p.Check(move); err != nil {
			return p, err
		}
		p = p.Play(move)
	}
	return p, nil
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
	text, err := textfile.ReadAll(source, options.Encoding)
	if err != nil {
		return nil, err
	}
	r := &reader{Options: options}
	fens, isPGN := survey(text)
	if isPGN {
		err = r.readRecords(strings.NewReader(text))
	} else {
		err = r.readLines(text, fens)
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
	r.count++
	if r.count <= maxKept {
		r.openings = append(r.openings, opening)
	}
}

// survey finds the FENs or the tags in a file's first lines.
func survey(text string) (fens []string, isPGN bool) {
	for number, line := range textfile.Numbered(text) {
		if number > headLines {
			break
		}
		isPGN = isPGN || pattern().tag.MatchString(line)
		line, _ = textfile.CutComment(line)
		if fen := pattern().fen.FindStringSubmatch(line); fen != nil {
			fens = append(fens, fen[1])
		}
	}
	return fens, isPGN
}

func (r *reader) readLines(text string, fens []string) error {
	start, err := r.startOf(fens)
	if err != nil {
		return err
	}
	var faults textfile.LineFaults
	titles := 0
	for number, written := range textfile.Numbered(text) {
		written, _ = textfile.CutComment(written)
		line := split(written)
		if len(line.cells) == 0 || textfile.IsBlank(written) {
			continue
		}
		opening, unused, err := line.opening(start)
		switch {
		case err == nil:
			r.add(opening)
		case r.count == 0 && titles < maxTitles && line.isTitle():
			titles, unused = titles+1, strings.Join(slices.Concat(line.cells...), " ")
		case faults.Add(number, err):
			return faults.Err()
		}
		if unused != "" {
			r.unused.Addf("%.40q (line %d)", unused, number)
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
func (r *reader) startOf(fens []string) (position.Position, error) {
	if len(fens) == 0 {
		return position.Start(*cmp.Or(r.Game, new(position.Cotanak)), r.Size)
	}
	game, err := position.GameOfFEN(strings.Join(fens, " "))
	if err != nil && r.Game == nil {
		return position.Position{}, err
	}
	rows := strings.Count(fens[0], "/") + 1
	return position.Start(*cmp.Or(r.Game, &game), cmp.Or(r.Size, min(max(rows, position.MinSize), position.MaxSize)))
}
