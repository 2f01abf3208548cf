package search

import (
	"example.com/foothold/eval"
	"example.com/foothold/eval/network"
)

// Only the learned evaluation is trusted to prune. None of this touches a proof.
func (w *worker) selective() bool { return w.evaluator != nil && !w.fullWidth }

// tableCutoff reports whether what the table knows may answer a null-window search just
// below beta. As in ProbCut, a shallower result will do if it is far enough from beta.
func (w *worker) tableCutoff(known entry, depth, beta int) bool {
	const doubt, doubtPerPly = eval.Cell, eval.Cell / 4
	switch short := depth - known.depth(); {
	case short == 0, short < 0 && !w.fullWidth:
		return known.settles(beta, 0)
	default:
		return w.selective() && known.settles(beta, doubt+doubtPerPly*short)
	}
}

// reduction is the plies taken off a late move's search, by how far its promise
// falls short of the best move's. One that falls too far is not worth a look.
func (w *worker) reduction(depth, shortfall int) (plies int, worthALook bool) {
	const tolerated, toleratedPerPly = network.One * 3 / 2, network.One * 3 / 4
	if !w.selective() {
		return 0, true
	}
	return shortfall * 7 / (3 * network.One), shortfall <= tolerated+toleratedPerPly*depth
}
