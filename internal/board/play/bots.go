package play

import (
	"context"

	"example.com/foothold/eval"
	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/position"
	"example.com/foothold/search"
)

// Bots are the programs that the command line named. This is an interface because a browser can start none.
type Bots interface {
	Players() []Player
	// Move asks the game's mover, who is one of Players, for a legal move. The bot's own failure is a *[BotError].
	Move(ctx context.Context, g *Game) (position.Move, Thought, error)
}

// Thought is what a bot said while it chose a move, in its own words. Any of it may be empty.
type Thought struct {
	Score  string `json:"score"`
	Depth  string `json:"depth"`
	Line   string `json:"line"`
	Stderr string `json:"stderr"`
}

// BotError is a bot's failure to give a legal move. The bot is started again when it is next asked.
type BotError struct {
	Name        string
	How         pgn.Termination
	Explanation string
}

func (e *BotError) Error() string { return e.Explanation }

// scoreNodes proves most Çotanak moves, and keeps no one waiting.
const scoreNodes = 100_000

// Opinion is the final margin that Foothold expects, in cells.
type Opinion struct {
	Score float64 `json:"score"`
	Exact bool    `json:"exact"`
}

// Score is Foothold's opinion of a legal move, for its mover. It searches the position after the move, which the book may know.
func Score(ctx context.Context, engine *search.Engine, at position.Position, move position.Move) (Opinion, error) {
	after := at.Play(move)
	if after.Over() {
		return Opinion{float64(after.MarginOf(at.Turn())), true}, nil
	}
	if err := Adviser.configure(engine); err != nil {
		return Opinion{}, err
	}
	best := engine.Search(ctx, after, search.Limits{Nodes: scoreNodes}, nil).Lines[0]
	return Opinion{float64(-best.Score) / eval.Cell, best.Proven}, ctx.Err()
}
