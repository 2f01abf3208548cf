package towers

import (
	"example.com/foothold/position"
	"example.com/foothold/search/solver/internal/proof"
)

// A proof's zone is cells that the loser could have all at once, and still lose. See [proof.Zone].

// sharedContested is the fewest contested cells in a node whose moves are worth sharing out.
const sharedContested = 24

// Node is a test of whether the mover's final margin reaches beta.
type Node struct {
	own, enemy bitboard
	beta       int
	// wanted is the enemy's moves that the parent has yet to refute. It only guides choices.
	wanted bitboard
	// doomed is whether the test is all but sure to fail. The order of its moves then matters little.
	doomed bool
}

func (n Node) hash() uint64 { return proof.NodeHash(n.own, n.enemy) }

// outcome is a test's result. The bound is from below if it reaches beta, and otherwise from above.
type outcome struct {
	bound int
	// zone includes the loser's towers. The bound holds too if the loser has any more of it.
	zone bitboard
}

func (o outcome) negated() outcome { return outcome{-o.bound, o.zone} }

// prove settles a test, choosing among the given placements or, for none, among all.
func (w *Worker) prove(n Node, only bitboard, ply int) outcome {
	if w.Halts() {
		return outcome{}
	}
	f, before := &w.frames[ply], w.Nodes
	w.steady = ply < steadyPlies && w.Team.OnLemma != nil
	f.partial = only != 0
	if only == 0 && (n.own|n.enemy).Count() <= symmetricTowers {
		p := w.rules.WithPieces(n.own, n.enemy)
		only = distinct(p, p.Placements())
	}
	if result, settled := w.expand(f, n, only); settled {
		return result
	}
	w.lookAhead(ply)
	if w.Halted {
		return outcome{}
	}
	if w.Observer != nil {
		w.Observer.Ranked(&f.Ranking)
	}
	if w.Table.Shared && f.Contested.Count() >= sharedContested {
		return w.tryShared(f, ply, before)
	}
	return w.conclude(f, w.tryMoves(f, ply, false), before)
}

// tryShared is tryMoves for a node that other workers may be in.
func (w *Worker) tryShared(f *Frame, ply int, before uint64) outcome {
	w.Join(ply, f.hash())
	result := w.conclude(f, w.tryMoves(f, ply, true), before)
	if !w.Leave(ply, f.hash()) {
		return result
	}
	if known, ok := w.recallLoss(f.Node); ok {
		return known
	}
	if f.partial {
		return w.prove(f.Node, f.Moves, ply)
	}
	return w.prove(f.Node, 0, ply)
}

// conclude makes a loss's zone safe, and stores it. The node began when the count of nodes was before.
func (w *Worker) conclude(f *Frame, result outcome, before uint64) outcome {
	if !w.Halted && result.bound < f.beta && !f.partial {
		if (f.own | f.enemy).Count() <= symmetricTowers {
			result.zone = f.own // A larger one might not have the symmetry that stood for some moves.
		} else {
			result.zone = w.rules.close(f, result.zone)
		}
		w.keepLoss(f.Node, result, w.Nodes-before)
	}
	return result
}

// tryMoves looks for a move that reaches beta. If none does, the zone is what all their zones share.
func (w *Worker) tryMoves(f *Frame, ply int, shared bool) outcome {
	loss := outcome{-proof.Unbounded, ^bitboard(0)}
	f.refuted = 0
	for left, putOff := f.Moves, bitboard(0); left != 0; left &^= f.refuted {
		move := f.Best(left, putOff)
		child := f.Child(move, left)
		// The first move is worth waiting for only if it may win, and so make the others needless.
		mayWait := left != f.Moves || f.Odds[move&63] > -doomedOdds
		if shared && mayWait && !putOff.Has(move) && w.Taken(ply+1, child.hash()) {
			putOff |= move.Bit()
			continue
		}
		w.Enter(ply, move, left.Count(), f.Moves.Count())
		result, known := w.recallLoss(child)
		if !known {
			before := w.Nodes
			result = w.prove(child, 0, ply+1)
			if w.Observer != nil {
				w.Observer.Tried(f, w.trial(f, move, result.negated(), w.Nodes-before))
			}
		}
		result = result.negated()
		if w.Halted {
			return result
		}
		if result.bound >= f.beta {
			return f.winBy(move, result)
		}
		loss = outcome{max(loss.bound, result.bound), loss.zone & result.zone}
		f.refuted |= result.zone
		if shared && !known {
			for covered := range (left & result.zone &^ move.Bit()).Cells() {
				w.CallOut(ply+1, f.Child(covered, 0).hash())
			}
		}
	}
	return loss
}

// winBy turns the outcome after a move into that before it, where the zone must leave the move legal.
func (f *Frame) winBy(move position.Move, after outcome) outcome {
	f.winner, f.afterWinner = move, after
	return outcome{after.bound, trim(after.zone, move, 1, f.own, f.enemy, f.wanted)}
}

// close trims a loser's zone until it opens no placement that is not refuted.
func (r *rules) close(f *Frame, zone bitboard) bitboard {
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
