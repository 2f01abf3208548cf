package play

import (
	"context"
	"errors"
	"time"

	"example.com/foothold/position"
	"example.com/foothold/search"
)

// ThinkTime is how long full strength usually takes over a move or a hint.
const ThinkTime = time.Second

// ThinkTime is for the next move. It halves with each pass in a row, so that a side that is shut out does not wait.
func (g *Game) ThinkTime() time.Duration {
	const least = 30 * time.Millisecond
	return max(ThinkTime>>g.PassesInARow(), least)
}

// proofTime is how much longer it may take on a board where it is perfect.
const proofTime = 10 * time.Second

// ErrOver refuses a move in a finished game.
var ErrOver = errors.New("the game is over")

// Adviser is who gives hints.
var Adviser = AtLevel(search.MaxLevel)

// Choose is the move of a player that is not [Human]. Only one that uses time is
// held to thinkTime: the others stop by themselves, so that they play as well on any machine.
func (p Player) Choose(ctx context.Context, engine *search.Engine, at position.Position, thinkTime time.Duration) (position.Move, error) {
	if at.Over() {
		return position.NoMove, ErrOver
	}
	if moves := at.Moves(); len(moves) == 1 {
		return moves[0], nil
	}
	if err := p.configure(engine); err != nil {
		return position.NoMove, err
	}
	if !p.strategy.UsesTime() || p.level < search.MaxLevel {
		thinkTime = time.Minute
	}
	result := engine.Search(ctx, at, search.Limits{MoveTime: thinkTime, Depth: p.depth, Nodes: int64(p.nodes)}, nil)
	if p == Adviser && !result.Lines[0].Proven && isSolved(at) {
		// A slow or busy machine takes longer, and plays no worse.
		if longer := engine.Search(ctx, at, search.Limits{MoveTime: proofTime}, nil); longer.Lines[0].Proven {
			result = longer
		}
	}
	return result.Move, ctx.Err()
}

func (p Player) configure(engine *search.Engine) error {
	options := engine.Options()
	options.Strategy, options.Level, options.Weights, options.MultiPV = p.strategy, p.level, p.weights, 1
	options.Exploration = p.exploration
	return engine.SetOptions(options)
}

// isSolved reports whether full strength is perfect on a position's board.
func isSolved(at position.Position) bool {
	return at.Game() == position.Cotanak && at.Size() <= position.Cotanak.UsualSize()
}
