package search

import (
	"time"

	"example.com/foothold/position"
)

// Limits say when a search ends: at the first one reached. A zero field is no
// limit, and a negative one is the least search. With no limit at all, a search
// takes at most a second. [MCTS] ignores Depth, and counts playouts as Nodes.
type Limits struct {
	Depth    int
	Nodes    int64
	MoveTime time.Duration
	// Clock is the mover's own.
	Clock *Clock
	// Moves, if not empty, holds the only placements to choose from.
	Moves position.Bitboard
	// Infinite overrides the limits above but Moves. The search still returns
	// once it has nothing left to learn.
	Infinite bool
	// PonderHit, if not nil, suspends the limits but Depth until it is closed. Time counts from then.
	PonderHit <-chan struct{}
}

// Clock is a player's time.
type Clock struct {
	Remaining, Increment time.Duration
	// MovesToGo is the moves until more time is added, or 0 if none will be.
	MovesToGo int
}
