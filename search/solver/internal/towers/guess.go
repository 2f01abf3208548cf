package towers

import (
	"math"

	"example.com/foothold/eval"
	"example.com/foothold/eval/network"
	"example.com/foothold/position"
	"example.com/foothold/search/solver/internal/proof"
)

// Estimate is a narrow alpha-beta search on the network, for the mover, in hundredths of a cell.
func (w *Worker) Estimate(p position.Position, depth, alpha, beta int) int {
	var view network.View
	w.Nodes++
	// As in ProbCut, a score that is far enough outside the window needs no search.
	doubt := eval.Cell + depth*eval.Cell/4
	w.evaluator().Look(p, &view)
	outside := view.Score >= beta+doubt || view.Score <= alpha-doubt
	if depth == 0 || w.halts() || view.Own == 0 || outside {
		return view.Score
	}
	var promises [network.Cells]int32
	w.evaluator().Promises(p, &view, &promises)
	best, highest := math.MinInt32, promises[network.MostPromising(view.Own, &promises)]
	for left := view.Own; left != 0 && best < beta; {
		move := network.MostPromising(left, &promises)
		reduction := int(highest-promises[move]) * 2 / network.One
		left &^= move.Bit()
		if reduction > depth+1 {
			break
		}
		best = max(best, -w.Estimate(p.Play(move), max(0, depth-1-reduction), -beta, -max(alpha, best)))
	}
	return best
}

// worthAGuess is the fewest empty cells at which the network's guess at the margin pays.
const worthAGuess = 40

// FirstGuess implements [proof.Worker].
func (w *Worker) FirstGuess(p position.Position) int {
	if !w.hasNetwork || p.Empty().Count() < worthAGuess {
		return 0
	}
	return int(math.Round(w.estimatedMargin(p, max(0, p.Empty().Count()-44)/2)))
}

// CarefulGuess implements [proof.Worker]. It deepens for a number of nodes, not a time.
func (w *Worker) CarefulGuess(p position.Position) int {
	const enough = 200_000
	if !w.hasNetwork || p.Empty().Count() < worthAGuess {
		return 0
	}
	margin := w.estimatedMargin(p, 0)
	for depth, limit := 1, w.Nodes+enough; w.Nodes < limit && depth <= p.Empty().Count(); depth++ {
		// The estimate swings by half a cell from depth to depth, so a moving average is taken.
		margin += (w.estimatedMargin(p, depth) - margin) / 3
	}
	return int(math.Round(margin))
}

// estimatedMargin is in cells.
func (w *Worker) estimatedMargin(p position.Position, depth int) float64 {
	return float64(w.Estimate(p, depth, -proof.Unbounded*eval.Cell, proof.Unbounded*eval.Cell)) / eval.Cell
}
