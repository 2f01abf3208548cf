package cotanak

import (
	"math"

	"example.com/foothold/position"
	"example.com/foothold/search/solver/internal/cost"
	"example.com/foothold/search/solver/internal/proof"
)

const (
	// sharedContested is the fewest contested cells in a node whose moves are worth sharing out.
	sharedContested = 20
	// A pass is tried before the moves whose odds of failing are above passOdds: about 15 to 1.
	passOdds = 700
)

// Test asks whether the mover's final margin reaches beta. All the rest only guides choices.
type Test struct {
	node *Node
	beta int
	// deadline is the count of nodes at which some earlier node would rather try another move.
	deadline uint64
	// wanted is the enemy's moves that the parent has yet to refute.
	wanted bitboard
	// previous is the mover's own last move.
	previous position.Move
	// doomed is whether the test is all but sure to fail.
	doomed bool
}

// TestOf is the test of a position against beta.
func TestOf(p position.Position, beta int) Test {
	return Test{node: NodeOf(p), beta: beta, deadline: math.MaxUint64}
}

// Child is the test that follows a move, while the other moves in left are yet to be refuted.
func (f *Frame) Child(move position.Move, left bitboard) Test {
	doomed := f.Moves.Has(move) && f.Odds[move&63] < doomedOdds
	return Test{&f.children[move], 1 - f.beta, f.deadline, left &^ move.Bit(), f.node.move, doomed}
}

// recall settles a test if a bound or the table can.
func (w *Worker) recall(t Test) (outcome, bool) {
	n := t.node
	if n.lower >= t.beta {
		return w.rules.siege(n.mine, n.theirs, &n.enemy, t.beta, 1, t.wanted), true
	}
	if n.upper < t.beta {
		return w.rules.siege(n.theirs, n.mine, &n.own, 1-t.beta, 0, 0).negated(), true
	}
	if t.doomed {
		if known, ok := w.recallZone(n, t.beta); ok {
			return known, true
		}
	}
	return w.recallExact(n, t.beta)
}

// prove settles a test.
func (w *Worker) prove(t Test, ply int) outcome {
	if known, ok := w.recall(t); ok {
		return known
	}
	w.Halted = w.Halts() || w.Nodes > t.deadline
	if w.Halted {
		return outcome{}
	}
	n, before := t.node, w.Nodes
	shared := w.Table.Shared && n.contested().Count() >= sharedContested && ply < proof.SharedPlies
	if shared {
		w.Join(ply, n.hash())
	}
	result := w.search(w.frame(ply, t), w.rules.moves(n), shared)
	if !w.Halted {
		w.keep(n, t.beta, result, w.Nodes-before)
	}
	if shared && w.Leave(ply, n.hash()) {
		t.doomed = n.move != position.Pass // So it looks for the other worker's zone.
		return w.prove(t, ply)
	}
	return result
}

// search looks among some moves for one that reaches beta.
func (w *Worker) search(f *Frame, moves bitboard, shared bool) outcome {
	f.refutation, f.Moves = w.rules.newRefutation(f.node), 0
	f.passed = f.node.move == position.Pass || f.steady
	if f.doomed {
		w.tryPass(f, moves)
	}
	if w.Halted {
		return outcome{}
	}
	if win, found := w.expand(f, moves&f.unrefuted()); found {
		w.memory.learn(f, 0)
		return win
	}
	w.lookAhead(f)
	if w.Observer != nil {
		w.Observer.Ranked(&f.Ranking)
	}
	if w.tryMoves(f, shared) {
		return w.rules.winBy(f.node, f.winner, f.afterWinner)
	}
	if f.loss.pinned != everything {
		w.tryPass(f, f.hopeless)
	}
	for left := f.hopeless & f.unrefuted(); left != 0 && !w.Halted; left &= f.unrefuted() {
		f.add(left.First(), w.prove(f.Child(left.First(), left), f.ply+1).negated())
	}
	return w.rules.close(f.node, &f.refutation)
}

// tryPass refutes the moves that are no better than a pass, if a pass fails.
func (w *Worker) tryPass(f *Frame, moves bitboard) {
	if f.passed || w.Halted {
		return
	}
	f.passed = true
	after, left := &f.children[position.Pass], moves&f.unrefuted()
	w.rules.pass(f.node, after)
	after.bucket = w.bucket(after)
	w.Nodes++
	w.Enter(f.ply, position.Pass, left.Count(), moves.Count())
	result := w.prove(f.Child(position.Pass, left), f.ply+1).negated()
	if !w.Halted && result.bound < f.beta && result.pinned != everything {
		f.add(position.Pass, result)
	}
}

// tryMoves searches the ranked moves until one wins.
func (w *Worker) tryMoves(f *Frame, shared bool) (won bool) {
	for putOff := bitboard(0); f.Moves&f.unrefuted() != 0 && !w.Halted; {
		left := f.Moves & f.unrefuted()
		move := f.Best(left, putOff) & 63
		if !f.passed && f.Odds[move] > passOdds {
			w.tryPass(f, f.Moves|f.hopeless)
			continue
		}
		child, before := f.Child(move, left), w.Nodes
		// A move is worth waiting for only if it may win, and so make the others needless.
		mayWait := f.Odds[move] > 0 && (left != f.Moves || f.Odds[move] > -doomedOdds)
		if shared && mayWait && !putOff.Has(move) && w.Taken(f.ply+1, child.node.hash()) {
			putOff |= move.Bit()
			continue
		}
		child.deadline = min(f.deadline, before+f.patience(move, left))
		w.Enter(f.ply, move, left.Count(), f.Moves.Count())
		after := w.prove(child, f.ply+1).negated()
		if w.Observer != nil {
			w.Observer.Tried(f, w.trial(f, move, after, w.Nodes-before))
		}
		switch {
		case w.Halted && w.Nodes > child.deadline && w.Nodes <= f.deadline:
			// The table keeps what was proved. If there is another reason to halt, the next poll finds it again.
			w.Halted = false
			f.Ranks[move], f.Finalists = cost.RankOf(float64(w.Nodes-before))+overrun, 0
		case w.Halted:
		case after.bound >= f.beta:
			f.winner, f.afterWinner = move, after
			w.memory.learn(f, w.Nodes-before)
			return true
		default:
			f.add(move, after)
		}
	}
	return false
}
