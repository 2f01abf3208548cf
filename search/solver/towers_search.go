package solver

import "example.com/foothold/position"

// Towers is searched with relevance zones, as Hex and life-and-death problems are. Each test
// has a loser, and its proof comes with a zone: cells that the loser could have all at once,
// and still lose. So one proof refutes every move in its zone, and serves any later position
// in which the winner has the same towers and the loser has only cells of the zone.

// towersNode is a test of whether the mover's final margin reaches beta.
type towersNode struct {
	own, enemy bitboard
	beta       int
	// wanted is the enemy's moves that the parent has yet to refute. It only guides choices.
	wanted bitboard
	// doomed is whether the test is all but sure to fail. The order of its moves then matters little.
	doomed bool
}

// outcome is a test's result. The bound is from below if it reaches beta, and otherwise from above.
type outcome struct {
	bound int
	// zone includes the loser's towers. The bound holds too if the loser has any more of it.
	zone bitboard
}

func (o outcome) negated() outcome { return outcome{-o.bound, o.zone} }

// proveTowers settles a test, choosing among the given placements or, for none, among all.
func (w *worker) proveTowers(n towersNode, only bitboard, ply int) outcome {
	if w.halts() {
		return outcome{}
	}
	f, before := &w.frames[ply], w.nodes
	w.steady = ply < steadyPlies && w.team.onLemma != nil
	if f.partial = only != 0; only == 0 && (n.own|n.enemy).Count() <= symmetricTowers {
		p := w.rules.WithPieces(n.own, n.enemy)
		only = distinct(p, p.Placements())
	}
	if result, settled := w.expandTowers(f, n, only); settled {
		return result
	}
	if w.lookAhead(ply); w.halted {
		return outcome{}
	}
	if w.observer != nil {
		w.observer.ranked(f)
	}
	if w.table.shared && f.contested.Count() >= sharedContested {
		return w.tryShared(f, ply, before)
	}
	return w.conclude(f, w.tryMoves(f, ply, false), before)
}

// conclude makes a loss's zone safe, and stores it. The node began when the count of nodes was before.
func (w *worker) conclude(f *frame, result outcome, before uint64) outcome {
	if !w.halted && result.bound < f.beta && !f.partial {
		if (f.own | f.enemy).Count() <= symmetricTowers {
			result.zone = f.own // A larger one might not have the symmetry that stood for some moves.
		} else {
			result.zone = w.rules.close(f, result.zone)
		}
		w.keepLoss(f.towersNode, result, w.nodes-before)
	}
	return result
}

// tryMoves looks for a move that reaches beta. If none does, the zone is what all their zones share.
func (w *worker) tryMoves(f *frame, ply int, shared bool) outcome {
	loss := outcome{-unbounded, ^bitboard(0)}
	f.refuted = 0
	for left, putOff := f.moves, bitboard(0); left != 0; left &^= f.refuted {
		move := f.best(left, putOff)
		child := f.child(move, left)
		// The first move is worth waiting for only if it may win, and so make the others needless.
		if shared && (left != f.moves || f.odds[move&63] > -doomedOdds) && !putOff.Has(move) && w.team.taken(w, ply+1, child) {
			putOff |= move.Bit()
			continue
		}
		w.enter(ply, move, left.Count(), f.moves.Count())
		result, known := w.recallLoss(child)
		if !known {
			before := w.nodes
			if result = w.proveTowers(child, 0, ply+1); w.observer != nil {
				w.observer.tried(f, move, result.negated(), w.nodes-before)
			}
		}
		if result = result.negated(); w.halted {
			return result
		}
		if result.bound >= f.beta {
			return f.winBy(move, result)
		}
		loss = outcome{max(loss.bound, result.bound), loss.zone & result.zone}
		f.refuted |= result.zone
		if shared && !known {
			for covered := range (left & result.zone &^ move.Bit()).Cells() {
				w.team.callOut(ply+1, f.child(covered, 0).hash())
			}
		}
	}
	return loss
}

// winBy turns the outcome after a move into that before it, where the zone must leave the move legal.
func (f *frame) winBy(move position.Move, after outcome) outcome {
	f.winner, f.afterWinner = move, after
	return outcome{after.bound, trim(after.zone, move, 1, f.own, f.enemy, f.wanted)}
}

// close trims a loser's zone until it opens no placement that is not refuted.
func (r *rules) close(f *frame, zone bitboard) bitboard {
	for {
		opened := r.WithPieces(zone, f.enemy).Placements() &^ f.refuted
		if opened == 0 {
			return zone
		}
		for ; opened != 0; opened &= opened - 1 {
			zone = trim(zone, opened.First(), 0, f.enemy, f.own, 0)
		}
	}
}
