package solver

import "example.com/foothold/position"

const (
	// sharedEmpties is the fewest empty cells in a node whose moves are worth sharing out.
	sharedEmpties = 12
	// maxNodesInLine holds the children of every node on the longest line. A node
	// has at most one more than its empty cells, and no two waits come in a row.
	maxNodesInLine = 2 * 64 * 65 / 2
)

// question is a node under test. If another worker answers it first, the bound is kept here.
type question struct {
	node     *node
	beta     int
	answered bool
	bound    int
}

// prove bounds a node's final margin: from below if the result reaches beta,
// and from above if it does not. room is free nodes for the search under it.
func (w *worker) prove(n *node, beta int, room []*node) int {
	hint := w.table.narrow(n)
	if bound, decided := n.decide(beta); decided {
		return bound
	}
	if w.halts() {
		return 0
	}
	before := w.nodes
	open, known := w.expand(n, beta, hint, room)
	switch room = room[len(open):]; {
	case len(open) == 0:
	case w.table.shared && w.rules.empty(n).Count() >= sharedEmpties:
		known = w.proveShared(n, open, beta, known, room)
	default:
		known = w.proveAny(open, beta, known, room)
	}
	if !w.halted {
		w.stored++
		w.table.store(n, known, known.bound >= beta, w.nodes-before)
		if w.nodes-before >= lemmaNodes {
			w.keepLemma(n.lemma(known.bound, beta, w.nodes-before))
		}
	}
	return known.bound
}

// proveAny looks for a child that gives its parent beta or more.
func (w *worker) proveAny(children []*node, beta int, known verdict, room []*node) verdict {
	for _, child := range children {
		bound := -w.prove(child, 1-beta, room)
		if bound >= beta || w.halted {
			return verdict{bound, child.move}
		}
		known.bound = max(known.bound, bound)
	}
	return known
}

// proveShared is proveAny for a node that other workers may be in. See team.
func (w *worker) proveShared(n *node, children []*node, beta int, known verdict, room []*node) verdict {
	w.path = append(w.path, question{node: n, beta: beta})
	for i, putOff := 0, 0; i < len(children) && known.bound < beta && !w.halted; {
		child := children[i]
		if i > 0 && i < len(children)-putOff && w.team.marked(child) {
			copy(children[i:], children[i+1:])
			children[len(children)-1] = child
			putOff++
			continue
		}
		w.team.mark(child).Store(child.key.hash())
		known = w.proveAny(children[i:i+1], beta, known, room)
		w.team.mark(child).Store(0)
		i++
	}
	q := w.path[len(w.path)-1]
	w.path = w.path[:len(w.path)-1]
	if q.answered {
		w.halted = false
		return verdict{q.bound, position.NoMove}
	}
	return known
}

// lemma is the bound that a test of the node against beta gave.
func (n *node) lemma(bound, beta int, nodes uint64) Lemma {
	lemma := Lemma{First: n.key.a, Second: n.key.b, Waits: n.waits, Lower: -unbounded, Upper: bound - n.offset, Nodes: nodes}
	if bound >= beta {
		lemma.Lower, lemma.Upper = lemma.Upper, unbounded
	}
	return lemma
}
