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

// worthAGuess is the fewest empty cells at which the network's guess at the margin pays.
const worthAGuess = 40

// firstGuess is the caller's guess at the margin or, if there is none, the network's.
func (w *worker) firstGuess(p position.Position, guess int) int {
	if guess != 0 || !w.hasNetwork || p.Empty().Count() < worthAGuess {
		return guess
	}
	return int(math.Round(w.estimatedMargin(p, max(0, p.Empty().Count()-44)/2)))
}

// carefulGuess is firstGuess for a caller that cannot change its mind.
// It deepens for a number of nodes, not a time, so that every machine gets the same guess.
func (w *worker) carefulGuess(p position.Position) int {
	const enough = 200_000
	if !w.hasNetwork || p.Empty().Count() < worthAGuess {
		return 0
	}
	margin := w.estimatedMargin(p, 0)
	for depth, limit := 1, w.nodes+enough; w.nodes < limit && depth <= p.Empty().Count(); depth++ {
		// The estimate swings by half a cell from depth to depth, so a moving average is taken.
		margin += (w.estimatedMargin(p, depth) - margin) / 3
	}
	return int(math.Round(margin))
}

// estimatedMargin is in cells.
func (w *worker) estimatedMargin(p position.Position, depth int) float64 {
	return float64(w.estimate(p, depth, -unbounded*eval.Cell, unbounded*eval.Cell)) / eval.Cell
}
