// Package view puts a position into words, the same in every protocol.
package view

import (
	"cmp"
	"fmt"

	"example.com/foothold/position"
)

// Board is the diagram, the legal moves, the cell counts and the FEN.
func Board(p position.Position) string {
	return fmt.Sprintf("%s%s\nMoves: %s\nCells: %s, empty %d\nFEN: %s",
		p.Diagram(p.Placements()), Status(p), Moves(p), Cells(p), p.Empty().Count(), p.FEN())
}

// Cells is how many each side holds.
func Cells(p position.Position) string {
	colour := p.Game().Colour
	red, other := position.Player1, position.Player2
	return fmt.Sprintf("%s %d, %s %d", colour(red), p.Pieces(red).Count(), colour(other), p.Pieces(other).Count())
}

// Moves is the legal moves, or "(none)".
func Moves(p position.Position) string {
	return cmp.Or(position.JoinMoves(p.Moves()), position.NoMove.String())
}

// Status is who is to move, or how the game ended.
func Status(p position.Position) string {
	colour := p.Game().Colour
	switch {
	case !p.Over():
		return colour(p.Turn()) + " to move"
	case p.Margin() == 0:
		return "The game is drawn"
	case p.Margin() > 0:
		return fmt.Sprintf("%s has won by %d", colour(p.Turn()), p.Margin())
	default:
		return fmt.Sprintf("%s has won by %d", colour(p.Turn().Other()), -p.Margin())
	}
}
