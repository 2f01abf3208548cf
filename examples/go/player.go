package main

import (
	"context"
	"math"
	"math/rand/v2"

	"example.com/foothold/eval"
	"example.com/foothold/position"
)

const maxDepth = 2

// evaluate is how good a position is for the side to move.
func evaluate(p position.Position) int {
	own, enemy := p.BothPlacements()
	return 2*p.Margin() + own.Count() - enemy.Count()
}

// search is minimax: a position is worth the best of its moves, seen from the other side.
// Its value means nothing once ctx has ended.
func search(ctx context.Context, p position.Position, depth int) int {
	switch {
	case p.Over():
		return eval.Finished(p)
	case depth == 0 || ctx.Err() != nil:
		return evaluate(p)
	}
	best := -math.MaxInt
	for _, move := range p.Moves() {
		best = max(best, -search(ctx, p.Play(move), depth-1))
	}
	return best
}

// choose searches deeper and deeper, and plays the choice of the last finished depth.
func choose(ctx context.Context, p position.Position, deepest int) position.Move {
	moves := p.Moves()
	if len(moves) == 0 {
		return position.NoMove
	}
	rand.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	chosen := moves[0]
	for depth := range deepest {
		best, bestScore := chosen, math.MinInt
		for _, move := range moves {
			if score := -search(ctx, p.Play(move), depth); score > bestScore {
				best, bestScore = move, score
			}
		}
		if ctx.Err() != nil {
			break
		}
		chosen = best
	}
	return chosen
}
