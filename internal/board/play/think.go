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

// ErrOver refuses to choose a move in a finished game.
var ErrOver = errors.New("the game is over")

// Adviser is who gives hints.
var Adviser = AtLevel(search.MaxLevel)

// Choose is the move of a player that is not [Human]. Only full strength is
// held to thinkTime: the others stop by themselves, so that they play as well on any machine.
func (p Player) Choose(ctx context.Context, engine *search.Engine, at position.Position, thinkTime time.Duration) (position.Move, error) {
	if at.Over() {
		return position.NoMove, ErrOver
	}
	if moves := at.Moves(); len(moves) == 1 {
		return moves[0], nil
	}
	options := engine.Options()
	options.Strategy, options.Level = p.strategy, p.level
	if err := engine.SetOptions(options); err != nil {
		return position.NoMove, err
	}
	if p != Adviser {
		thinkTime = time.Minute
	}
	return engine.Search(ctx, at, search.Limits{MoveTime: thinkTime}, nil).Move, ctx.Err()
}
