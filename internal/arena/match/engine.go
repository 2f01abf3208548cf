package match

import (
	"context"
	"time"

	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/position"
	"example.com/foothold/protocol/client"
)

// engine is one running copy of a player.
type engine interface {
	// newGame gets it ready. The seed is for its Seed option.
	newGame(ctx context.Context, seed uint64) error
	// move is its reply, unchecked.
	move(ctx context.Context, t turn) (string, error)
	// close ends it, within the grace.
	close(grace time.Duration)
	// lastWords is what shows its author what happened. It is complete after close.
	lastWords() string
}

// turn is a request for a move.
type turn struct {
	start, now position.Position
	moves      []position.Move
	limits     client.Limits
}

// fault is why a player loses a game away from the board.
type fault struct {
	how    pgn.Termination
	reason string
	// lastWords is set when the engine is already gone.
	lastWords string
}

func (f *fault) Error() string { return f.reason }
