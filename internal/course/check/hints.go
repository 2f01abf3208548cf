package check

import (
	"fmt"
	"slices"

	"example.com/foothold/position"
)

const (
	moveFormat  = "A move is a file letter and a rank number, as in: bestmove b6. a1 is the bottom-left cell."
	passRule    = "A pass changes nothing on the board, and gives the turn to the opponent."
	captureRule = "A new cell that touches two of the mover's captures one enemy cell beside it that touches at most one of its own colour."
	captureTie  = "Of several such cells, the first is taken in this order: above, left, right, below."
)

func placementRule(game position.Game) string {
	if game == position.Cotanak {
		return "A move is an empty cell that shares an edge with one of the mover's. A corner does not count."
	}
	return "A move is an empty cell whose eight lines meet, as their nearest tower, more of the mover's than of the opponent's. A tie is not enough."
}

// guessCause names the common mistakes under which an illegal reply would have been legal.
func (s *session) guessCause(l line, reply string) (hints []string) {
	now := l.end()
	move, err := position.ParseMove(reply)
	if err != nil {
		return append([]string{moveFormat}, s.formatHints(l)...)
	}
	hints = []string{placementRule(now.Game())}
	suspect := func(plausible bool, format string, args ...any) {
		if plausible {
			hints = append(hints, fmt.Sprintf(format, args...))
		}
	}
	if move == position.Pass {
		return append(append(hints, "Pass only when there is no such cell."), s.formatHints(l)...)
	}
	early := len(l.moves) < 4 // Later, so many cells are legal that a mirror image means nothing.
	flipped := position.Cell(move.File(), max(0, now.Size()-1-move.Rank()))
	suspect(early && now.Board().Has(move) && now.IsLegal(flipped), "%v would be legal: are its ranks upside down? a1 is the bottom-left cell.", flipped)
	suspect(now.Swap().IsLegal(move), "%v would be legal for %s: does it know whose turn it is?", move, now.Game().Colour(now.Turn().Other()))
	suspect(len(l.moves) > 0 && s.Start.IsLegal(move), "%v would be legal at the start: does it read the whole position line?", move)
	suspect(!s.BareFEN && l.has(captures) && withoutCaptures(l).IsLegal(move), "%v would be legal if nothing had been captured. %s", move, captureRule)
	suspect(!now.Board().Has(move) || now == s.Start, "This is %s on %d×%[2]d. If the engine plays another game or size, add --game or --size.", now.Game().Title(), now.Size())
	return append(hints, s.formatHints(l)...)
}

// formatHints names what is special in how a position was sent.
func (s *session) formatHints(l line) []string {
	switch {
	case s.BareFEN || l.byFEN:
		return nil
	case slices.Contains(l.moves, position.Pass):
		return []string{`The move list has "pass" in it. ` + passRule}
	case len(l.moves) <= 2:
		return []string{"If the engine reads only FENs and no move lists, add --fen, here and in matches."}
	}
	return nil
}

func withoutCaptures(l line) position.Position {
	p := l.start
	for _, move := range l.moves {
		p = p.WithPieces(p.Own()|move.Bit(), p.Enemy()).Swap()
	}
	return p
}
