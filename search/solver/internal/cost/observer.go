package cost

import "example.com/foothold/position"

// Observer is how the trainer of the models watches a search.
type Observer[Frame any] interface {
	// Ranked may change the ranks of a node's moves.
	Ranked(r *Ranking)
	// Tried is told of each move that was searched.
	Tried(f Frame, t Trial)
}

// Trial is what the search of a move gave the mover.
type Trial struct {
	Move                position.Move
	Nodes               uint64
	Finished, Succeeded bool
	// Missed is the defences that a success leaves for the parent to refute.
	Missed int
	// Narrow is set if a success has no zone, and so spoils those of the nodes above it.
	Narrow bool
}
