package cotanak

import "example.com/foothold/search/solver/internal/proof"

// Prove is prove for a node that the search has not made itself.
func (w *Worker) Prove(n Node, beta int) int {
	w.top = n
	w.top.bucket = w.bucket(&n)
	return w.prove(&w.top, beta, w.room)
}

// prove bounds a node's final margin: from below if the result reaches beta,
// and from above if it does not. room is free nodes for the search under it.
func (w *Worker) prove(n *Node, beta int, room []*Node) int {
	hint := w.narrow(n)
	if bound, decided := n.decide(beta); decided {
		return bound
	}
	if w.halts() {
		return 0
	}
	before := w.Nodes
	open, known := w.expand(n, beta, hint, room)
	room = room[len(open):]
	switch {
	case len(open) == 0:
	case w.Table.Shared && w.rules.empty(n).Count() >= sharedEmpties:
		known = w.proveShared(n, open, beta, known, room)
	default:
		known = w.proveAny(open, beta, known, room)
	}
	if !w.Halted {
		w.Stored++
		w.store(n, known, known.bound >= beta, w.Nodes-before)
		if w.Nodes-before >= proof.LemmaNodes && w.Team.OnLemma != nil {
			w.Team.OnLemma(n.lemma(known.bound, beta, w.Nodes-before))
		}
		if w.OnChoice != nil && known.bound >= beta && len(open) > 1 {
			w.OnChoice(*n, beta, w.Nodes-before)
		}
	}
	return known.bound
}

// proveAny looks for a child that gives its parent beta or more.
func (w *Worker) proveAny(children []*Node, beta int, known verdict, room []*Node) verdict {
	for _, child := range children {
		bound := -w.prove(child, 1-beta, room)
		if bound >= beta || w.Halted {
			return verdict{bound, child.move}
		}
		known.bound = max(known.bound, bound)
	}
	return known
}
