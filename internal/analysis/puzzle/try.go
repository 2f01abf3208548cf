package puzzle

import (
	"context"

	"example.com/foothold/internal/analysis/solved"
	"example.com/foothold/position"
)

// Outcome is what comes of a move in a puzzle. Margins are the player's.
type Outcome struct {
	// Right is set if the move keeps the least margin within reach.
	Right  bool
	Margin int
	Best   solved.Move
	// Line is the move and the best defence, to the player's next choice or the end of the game.
	Line []position.Move
	// Plain is set when the point is made: the game is over, or the player has several moves and none can spoil it.
	Plain bool
	// Next is a best move after Line, unless that ends the game.
	Next position.Move
}

// Try judges a legal move, at any step of a puzzle.
func (s *Setter) Try(ctx context.Context, p position.Position, least int, move position.Move) (Outcome, error) {
	before, err := solved.Label(ctx, s.exact, p, stepNodes)
	if err != nil {
		return Outcome{}, err
	}
	o := Outcome{Margin: before.Margin() - before.Loss(move), Best: before.Moves[0], Line: []position.Move{move}}
	o.Right = o.Margin >= least
	player := p.Turn()
	for p = p.Play(move); !p.Over(); p = p.Play(o.Line[len(o.Line)-1]) {
		now, err := solved.Label(ctx, s.exact, p, stepNodes)
		if err != nil {
			return Outcome{}, err
		}
		if p.Turn() == player && !p.IsLegal(position.Pass) {
			o.Next, o.Plain = now.Moves[0].Move, len(now.Moves) > 1 && shareKeeping(now, least) == 1
			return o, nil
		}
		defence, err := s.defence(ctx, now, least)
		if err != nil {
			return Outcome{}, err
		}
		o.Line = append(o.Line, defence)
	}
	o.Plain = true
	return o, nil
}

// defence is the best move that leaves the other side the smallest share of good answers.
func (s *Setter) defence(ctx context.Context, p solved.Position, least int) (position.Move, error) {
	best := p.Best()
	chosen, smallest := best[0], 1.0
	if len(best) == 1 {
		return chosen, nil
	}
	for _, move := range best {
		next := p.Position.Play(move)
		if next.Over() {
			continue
		}
		after, err := solved.Label(ctx, s.exact, next, stepNodes)
		if err != nil {
			return position.NoMove, err
		}
		share := shareKeeping(after, least)
		if share < smallest {
			chosen, smallest = move, share
		}
	}
	return chosen, nil
}

// shareKeeping is the share of the moves that reach a margin.
func shareKeeping(p solved.Position, least int) float64 {
	keeping := 0
	for _, move := range p.Moves {
		if move.Margin >= least {
			keeping++
		}
	}
	return float64(keeping) / float64(len(p.Moves))
}
