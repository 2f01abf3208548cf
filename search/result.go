package search

import (
	"time"

	"example.com/foothold/position"
)

// Line is a move's score and the play expected after it.
type Line struct {
	// Score is for the mover. For [Best], 100 is one cell of final margin;
	// a classic strategy gives its own formula's value; and [MCTS] its wins less its losses in 100 playouts.
	Score int
	// Proven marks a Score that is the exact final margin.
	Proven bool
	// Moves is legal to its end, and never empty.
	Moves []position.Move
}

// Result is what a search has found, so far or in the end.
type Result struct {
	// Move is the choice: a pass if one is forced, [position.NoMove] in a finished game.
	Move position.Move
	// Lines holds up to MultiPV lines, the chosen move's first.
	Lines           []Line
	Depth, SelDepth int
	Nodes           uint64
	// HashFull is the share of the table in use, in thousandths.
	HashFull int
	Elapsed  time.Duration
}
