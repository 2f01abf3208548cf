package solver

import (
	"math"

	"example.com/foothold/eval"
	"example.com/foothold/eval/network"
	"example.com/foothold/position"
)

// estimate is a narrow alpha-beta search on the network, for the mover, in hundredths of a cell.
func (w *worker) estimate(p position.Position, depth, alpha, beta int) int {
	var view network.View
	w.nodes++
	// As in ProbCut, a score that is far enough outside the window needs no search.
	doubt := eval.Cell + depth*eval.Cell/4
	if w.evaluator().Look(p, &view); depth == 0 || w.halts() || view.Own == 0 || view.Score >= beta+doubt || view.Score <= alpha-doubt {
		return view.Score
	}
	var promises [network.Cells]int32
	w.evaluator().Promises(p, &view, &promises)
	best, highest := math.MinInt32, promises[network.MostPromising(view.Own, &promises)]
	for left := view.Own; left != 0 && best < beta; {
		move := network.MostPromising(left, &promises)
		reduction := int(highest-promises[move]) * 2 / network.One
		if left &^= move.Bit(); reduction > depth+1 {
			break
		}
		best = max(best, -w.estimate(p.Play(move), max(0, depth-1-reduction), -beta, -max(alpha, best)))
	}
	return best
}

// firstGuess is the caller's guess at the margin or, if there is none, the network's.
func (w *worker) firstGuess(p position.Position, guess int) int {
	const worthAGuess = 40 // empty cells
	if guess != 0 || !w.hasNetwork || p.Empty().Count() < worthAGuess {
		return guess
	}
	depth := max(0, p.Empty().Count()-44) / 2
	return int(math.Round(float64(w.estimate(p, depth, -unbounded*eval.Cell, unbounded*eval.Cell)) / eval.Cell))
}
