package towers

import (
	"example.com/foothold/eval"
	"example.com/foothold/position"
)

const (
	// LookaheadFrom is the rank, about 5,000 nodes, from which a node gets a round of lookahead. Each step adds one.
	LookaheadFrom, lookaheadStep = 2200, 600
	// The finalists are up to so many moves, whose ranks are within the gap of the best.
	finalistCount, lookaheadGap = 6, 400
	// Hopeless is the rank of a move that is known to fail.
	Hopeless = 30 << CostShift
)

// linesByRound is how many lines of each finalist's proof a round samples.
// A round costs a few hundredths of the proof, or less.
var linesByRound = [...]int{0, 2, 8, 32, 128, 512}

// lookAhead ranks the best moves of a large node again: the larger it is, the more closely.
func (w *Worker) lookAhead(ply int) {
	f := &w.frames[ply]
	if f.shortlist == 0 {
		return
	}
	var risks [64]int32
	w.weighRisks(f, &risks)
	for round, lines := range linesByRound {
		best := f.Best(f.Moves, 0)
		repays := f.Ranks[best] >= LookaheadFrom+int32(round)*lookaheadStep && f.Ranks[best] < Hopeless
		if w.Halted || f.Odds[best] > 0 || !repays {
			return
		}
		f.finalists = f.Leaders(finalistCount, lookaheadGap)
		if f.finalists.Count() == 1 {
			return
		}
		costs := w.judgeMoves(f, f.finalists, round+1, func(move position.Move) int32 {
			return w.CostOfDefences(f.Child(move, 0), ply+1, lines)
		})
		for move := range f.finalists.Cells() {
			f.Ranks[move] = costs[move] + risks[move]
		}
	}
}

// weighRisks searches the shortlist of a very open node with the network, and adds to the rank of each move that has
// little slack left. A wrong move there costs a whole disproof, and the network alone misjudges by a cell or two.
func (w *Worker) weighRisks(f *Frame, risks *[64]int32) {
	const (
		// The search is deeper by seven plies for every ten contested cells above this.
		riskContested = 42
		doubtful      = 2 << CostShift
		// Each cell of slack short of safeSlack adds riskWeight to a rank.
		safeSlack, riskWeight = 4 * eval.Cell, 80
	)
	depth := (f.Contested.Count() - riskContested) * 7 / 10
	if depth < 1 || f.Odds[f.Best(f.Moves, 0)] > doubtful {
		return
	}
	threshold := eval.Cell*f.beta - eval.Cell/2
	slacks := w.judgeMoves(f, f.shortlist, 0, func(move position.Move) int32 {
		after := w.rules.WithPieces(f.enemy, f.own|move.Bit())
		slack := -w.Estimate(after, depth, -threshold-safeSlack, -threshold+2*eval.Cell) - threshold
		return int32(min(max(slack, -2*eval.Cell), safeSlack))
	})
	for move := range f.shortlist.Cells() {
		f.Odds[move] = -slacks[move] * 4
		risks[move] = logSum(0, f.Odds[move]+caution) + (safeSlack-slacks[move])*riskWeight/eval.Cell
		f.Ranks[move] += risks[move]
	}
}
