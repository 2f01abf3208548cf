package openings

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"example.com/foothold/internal/format/textfile"
	"example.com/foothold/position"
)

// parseLine reads a label, an opening and remarks, of which only the opening must be there.
// It returns the words that it did not use.
func parseLine(line words, start position.Position) (opening Opening, unused words, err error) {
	first := slices.IndexFunc(line, word.beginsOpening)
	if first < 0 {
		return opening, nil, cmp.Or(textfile.Check(line.String()), fmt.Errorf("%.80q is not a FEN, startpos or moves", line))
	}
	unused = slices.DeleteFunc(slices.Clone(line[:first]), func(w word) bool {
		return w.text == "position" || w.text == "fen" || w.text == "moves"
	})
	opening, remarks, err := parseOpening(line[first:], start)
	if fen := slices.IndexFunc(line, word.isFEN); fen > first {
		opening, remarks, err = parseMovesThenFEN(line[first:fen], line[fen:], start)
	}
	if err == nil && opening.End().Over() {
		err = errors.New("the game is already over")
	}
	if err != nil && first > 0 && line[first].isMove() && line[first-1].resemblesMove() {
		_, mistyped := position.ParseMove(line[first-1].written) // What passed for a label is more likely the first move.
		err = cmp.Or(mistyped, err)
	}
	if err != nil {
		return opening, nil, err
	}
	return opening, append(unused, remarks...), nil
}

// parseMovesThenFEN takes moves in a column before a FEN: they lead to it, or else are played from it.
func parseMovesThenFEN(moves, fen words, start position.Position) (Opening, words, error) {
	later, remarks, err := parseOpening(fen, start)
	if err != nil {
		return later, nil, err
	}
	opening, between, err := parseOpening(moves, start)
	if err != nil || opening.End() != later.End() {
		opening, between, err = parseOpening(moves, later.End())
	}
	return opening, slices.Concat(between, remarks), err
}

// parseOpening reads from the start of an opening, up to the first column that is a remark.
func parseOpening(line words, start position.Position) (opening Opening, unused words, err error) {
	opening.Start = start
	if line[0].isFEN() {
		if opening.Start, line, err = cutFEN(line, start); err != nil {
			return opening, nil, err
		}
		if len(line) > 1 && slices.Contains(epdOperations, line[0].text) {
			return opening, line, nil
		}
	}
	p := opening.Start
	for i, w := range line {
		switch {
		case w.text == "startpos" && i == 0 || w.text == "moves":
		case isNumber(w.text):
			unused = append(unused, w)
		case w.beginsColumn && !w.resemblesMove():
			return opening, append(unused, line[i:]...), checkRemarks(line[i:])
		default:
			move, err := p.ParseMove(w.text)
			if err != nil {
				return opening, nil, cmp.Or(textfile.Check(w.written), err)
			}
			opening.Moves, p = append(opening.Moves, move), p.Play(move)
		}
	}
	return opening, unused, nil
}

// cutFEN takes the rows, the mover, and any move counters in the same column.
func cutFEN(line words, start position.Position) (position.Position, words, error) {
	end := min(2, len(line))
	p, err := position.ParseFEN(start.Game(), line[:end].String())
	if err == nil && p.Size() != start.Size() {
		err = fmt.Errorf("the board has %d rows, but the match's has %d", p.Size(), start.Size())
	}
	for end < len(line) && !line[end].beginsColumn && isNumber(line[end].text) {
		end++
	}
	return p, line[end:], err
}

// epdOperations are the usual names of the field that standard EPD puts right after the FEN.
var epdOperations = []string{"id", "bm", "am", "pm", "pv", "sm", "ce", "dm", "acd", "acn", "acs", "eco", "hmvc", "fmvn", "margin", "best", "solve", "perft"}

// checkRemarks refuses a remark among the moves, which is more likely a move that was mistyped.
func checkRemarks(remarks words) error {
	for _, w := range remarks {
		if _, err := position.ParseMove(w.text); err == nil && w.beginsColumn && !w.inField {
			return fmt.Errorf("%.40q is not a move, but moves follow it: put a remark after a #", remarks[0].written)
		}
	}
	return nil
}
