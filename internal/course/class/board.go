package class

import (
	"fmt"
	"slices"

	"example.com/foothold/position"
)

// board is a position for the page to draw without a script, since mail programs run none.
type board struct {
	position.Position
	// Cells begin at the top left.
	Cells []boardCell
}

type boardCell struct {
	// Rank is set for the first of a row.
	File, Rank, Piece string
	Played, Best      bool
}

// newBoard marks the move that was played and the best one, if they are given. It is nil for a FEN that is not one.
func newBoard(game position.Game, fen string, playedAndBest ...position.Move) *board {
	p, err := position.ParseFEN(game, fen)
	if err != nil {
		return nil
	}
	b := &board{Position: p}
	for cell := range p.Board().Cells() {
		mark := slices.Index(playedAndBest, cell)
		c := boardCell{File: cell.String()[:1], Played: mark == 0, Best: mark == 1}
		if c.File == "a" {
			c.Rank = cell.String()[1:]
		}
		for _, side := range []position.Side{position.Player1, position.Player2} {
			if p.Pieces(side)&cell.Bit() != 0 {
				c.Piece = fmt.Sprintf("side%d", side)
			}
		}
		b.Cells = append(b.Cells, c)
	}
	return b
}
