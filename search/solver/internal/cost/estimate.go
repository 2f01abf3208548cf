package cost

import (
	"math"

	"example.com/foothold/eval"
	"example.com/foothold/eval/network"
	"example.com/foothold/position"
	"example.com/foothold/search/solver/internal/proof"
)

// Estimator runs a game's evaluation network on a thread's account.
type Estimator struct {
	Thread    *proof.Thread
	Game      position.Game
	evaluator *network.Evaluator
}

// Look makes the evaluator when a search first needs it, which an endgame seldom does.
func (e *Estimator) Look(p position.Position, view *network.View) {
	if e.evaluator == nil {
		e.evaluator = network.BuiltIn(e.Game).NewEvaluator()
	}
	e.evaluator.Look(p, view)
}

// Estimate is a narrow alpha-beta search on the network, for the mover, in hundredths of a cell.
func (e *Estimator) Estimate(p position.Position, depth, alpha, beta int) int {
	var view network.View
	e.Thread.Nodes++
	// As in ProbCut, a score that is far enough outside the window needs no search.
	doubt := eval.Cell + depth*eval.Cell/4
	e.Look(p, &view)
	outside := view.Score >= beta+doubt || view.Score <= alpha-doubt
	if depth == 0 || e.Thread.Halts() || view.Own == 0 || outside {
		return view.Score
	}
	var promises [network.Cells]int32
	e.evaluator.Promises(p, &view, &promises)
	best, highest := math.MinInt32, promises[network.MostPromising(view.Own, &promises)]
	for left := view.Own; left != 0 && best < beta; {
		move := network.MostPromising(left, &promises)
		reduction := int(highest-promises[move]) * 2 / network.One
		left &^= move.Bit()
		if reduction > depth+1 {
			break
		}
		best = max(best, -e.Estimate(p.Play(move), max(0, depth-1-reduction), -beta, -max(alpha, best)))
	}
	return best
}

// Margin is the estimate with no window, in cells.
func (e *Estimator) Margin(p position.Position, depth int) float64 {
	return float64(e.Estimate(p, depth, -proof.Unbounded*eval.Cell, proof.Unbounded*eval.Cell)) / eval.Cell
}

// CarefulMargin deepens for a number of nodes, not a time, so it is the same on every machine.
func (e *Estimator) CarefulMargin(p position.Position) float64 {
	const enough = 200_000
	margin := e.Margin(p, 0)
	for depth, limit := 1, e.Thread.Nodes+enough; e.Thread.Nodes < limit && depth <= p.Empty().Count(); depth++ {
		// The estimate swings by half a cell from depth to depth, so a moving average is taken.
		margin += (e.Margin(p, depth) - margin) / 3
	}
	return margin
}
