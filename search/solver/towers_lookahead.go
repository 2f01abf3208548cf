package solver

import "example.com/foothold/eval"

// A proof needs one move of the winner's and every defence. So its cost is the least of the one and
// the sum of the other, and a few plies of that predict a large proof better than the model alone.

const (
	// A node gets one round of lookahead from this rank, which is about 5,000 nodes, and another for each step above it.
	lookaheadFrom, lookaheadStep, deepestLookahead = 2200, 600, 4
	// The finalists are up to so many moves, whose ranks are within the gap of the best.
	finalistCount, lookaheadGap = 6, 400
	// answerCount is the most answers to a defence that the lookahead follows.
	answerCount = 2
	// hopeless is the rank of a move that is known to fail.
	hopeless = 30 << costShift
)

// lookAhead ranks the best moves of a large node again: the larger it is, the deeper.
func (w *worker) lookAhead(ply int) {
	f := &w.frames[ply]
	if f.shortlist == 0 {
		return
	}
	var risks [64]int32
	w.weighRisks(f, &risks)
	for depth := int32(1); !w.halted; depth++ {
		best := f.best(f.moves, 0)
		if f.odds[best] > 0 || f.ranks[best] < lookaheadFrom+(depth-1)*lookaheadStep || f.ranks[best] >= hopeless {
			return
		}
		if f.finalists = f.leaders(finalistCount, lookaheadGap); f.finalists.Count() == 1 || depth > deepestLookahead {
			return
		}
		for moves := f.finalists; moves != 0; moves &= moves - 1 {
			f.ranks[moves.First()] = w.costOfDefences(f.child(moves.First(), 0), ply+1, depth) + risks[moves.First()]
		}
	}
}

// weighRisks searches the shortlist of a very open node with the network, and adds to the rank of each move that has
// little slack left. A wrong move there costs a whole disproof, and the network alone misjudges by a cell or two.
func (w *worker) weighRisks(f *frame, risks *[64]int32) {
	const (
		// The search is deeper by seven plies for every ten contested cells above this.
		riskContested = 42
		doubtful      = 2 << costShift
		// Each cell of slack short of safeSlack adds riskWeight to a rank.
		safeSlack, riskWeight = 4 * eval.Cell, 80
	)
	depth := (f.contested.Count() - riskContested) * 7 / 10
	if depth < 1 || f.odds[f.best(f.moves, 0)] > doubtful {
		return
	}
	threshold := eval.Cell*f.beta - eval.Cell/2
	for moves := f.shortlist; moves != 0; moves &= moves - 1 {
		move := moves.First() & 63
		after := w.rules.WithPieces(f.enemy, f.own|move.Bit())
		slack := -w.estimate(after, depth, -threshold-safeSlack, -threshold+2*eval.Cell) - threshold
		slack = min(max(slack, -2*eval.Cell), safeSlack)
		f.odds[move] = int32(-slack * 4)
		risks[move] = logSum(0, f.odds[move]+caution) + int32((safeSlack-slack)*riskWeight/eval.Cell)
		f.ranks[move] += risks[move]
	}
}

// costOfDefences is the rank of refuting every move of a node.
func (w *worker) costOfDefences(n towersNode, ply int, depth int32) (total int32) {
	// A defence that is so much cheaper than those before it is not worth following.
	const negligible = 3 << costShift
	f := &w.frames[ply]
	if result, settled := w.expandTowers(f, n, 0); settled && result.bound >= n.beta {
		return hopeless
	} else if settled {
		return 0
	}
	for left, reply := f.moves, &w.frames[ply+1]; left != 0 && !w.halts(); {
		defence := f.best(left, 0)
		left &^= defence.Bit()
		if result, settled := w.expandTowers(reply, f.child(defence, left), 0); settled && result.bound < reply.beta {
			return hopeless
		} else if settled {
			left &^= result.zone
			continue
		}
		cost := reply.ranks[reply.best(reply.moves, 0)]
		if depth > 1 && cost > lookaheadFrom-negligible && cost > total-negligible {
			cost = hopeless
			for answers := reply.leaders(answerCount, lookaheadGap/2); answers != 0; answers &= answers - 1 {
				cost = min(cost, w.costOfDefences(reply.child(answers.First(), 0), ply+2, depth-1))
			}
		}
		total = logSum(total, cost)
	}
	return total
}
