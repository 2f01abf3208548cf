package towers

import (
	"example.com/foothold/eval"
	"example.com/foothold/position"
	"example.com/foothold/search/solver/internal/cost"
)

// LookaheadFrom is the rank of about 5,000 nodes.
const LookaheadFrom = 2200

var lookahead = cost.Lookahead{From: LookaheadFrom, Step: 600, Finalists: 6, Gap: 400}

// lookAhead ranks the best moves of a large node again.
func (w *Worker) lookAhead(ply int) {
	f := &w.frames[ply]
	if f.Shortlist == 0 {
		return
	}
	var risks [64]int32
	jury := cost.Jury{Thread: &w.Thread, Judgements: w.judgements, Own: f.own, Enemy: f.enemy, Beta: f.beta}
	w.weighRisks(jury, f, &risks)
	lookahead.Refine(jury, &f.Ranking, &risks, func(move position.Move, lines int) int32 {
		return w.CostOfDefences(f.Child(move, 0), ply+1, lines)
	})
}

// weighRisks searches the shortlist of a very open node with the network, and adds to the rank of each move that has
// little slack left. A wrong move there costs a whole disproof, and the network alone misjudges by a cell or two.
func (w *Worker) weighRisks(jury cost.Jury, f *Frame, risks *[64]int32) {
	const (
		// The search is deeper by seven plies for every ten contested cells above this.
		riskContested = 42
		doubtful      = 2 << cost.Shift
		// Each cell of slack short of safeSlack adds riskWeight to a rank.
		safeSlack, riskWeight = 4 * eval.Cell, 80
	)
	depth := (f.Contested.Count() - riskContested) * 7 / 10
	if depth < 1 || f.Odds[f.Best(f.Moves, 0)] > doubtful {
		return
	}
	threshold := eval.Cell*f.beta - eval.Cell/2
	slacks := jury.Judge(f.Shortlist, 0, func(move position.Move) int32 {
		after := w.rules.WithPieces(f.enemy, f.own|move.Bit())
		slack := -w.Estimator.Estimate(after, depth, -threshold-safeSlack, -threshold+2*eval.Cell) - threshold
		return int32(min(max(slack, -2*eval.Cell), safeSlack))
	})
	for move := range f.Shortlist.Cells() {
		f.Odds[move] = -slacks[move] * 4
		risks[move] = cost.LogSum(0, f.Odds[move]+caution) + (safeSlack-slacks[move])*riskWeight/eval.Cell
		f.Ranks[move] += risks[move]
	}
}
