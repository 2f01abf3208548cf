package search

import (
	"math/bits"

	"example.com/foothold/eval/network"
)

// Only the learned evaluation is trusted to prune. None of this touches a proof.
func (w *worker) selective() bool { return w.evaluator != nil && !w.fullWidth }

// trusts reports whether what the table knows may answer a null-window search just below beta.
func (w *worker) trusts(known entry, depth, beta int) bool {
	return (known.depth() == depth || known.depth() > depth && !w.fullWidth) && known.settles(beta, 0)
}

// reduction is the plies taken off a late move's search, by how far its promise
// falls short of the best move's. One that falls too far is not worth a look.
func (w *worker) reduction(depth, shortfall int) (plies int, worthALook bool) {
	const tolerated, toleratedPerPly = network.One * 3 / 2, network.One * 3 / 4
	if !w.selective() {
		return 0, true
	}
	return shortfall / network.One, shortfall <= tolerated+toleratedPerPly*depth
}

// rootReduction is the plies taken off a root move that stands so far behind the lines asked for.
func (w *worker) rootReduction(place int) int {
	if !w.selective() {
		return 0
	}
	return bits.Len(uint(place / 2))
}
