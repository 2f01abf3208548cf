package solver

import "example.com/foothold/position"

const (
	// pollInterval is the nodes between looks at the team: some tens of microseconds.
	pollInterval = 512
	// sharedEmpties is the fewest empty cells in a node whose moves are worth sharing out.
	sharedEmpties = 12
	// maxNodesInLine holds the children of every node on the longest line. A node
	// has at most one more than its empty cells, and no two waits come in a row.
	maxNodesInLine = 2 * 64 * 65 / 2
)

// worker is one thread's search.
type worker struct {
	rules *rules
	table *table
	team  *team
	// nodes counts the positions bounded. polled is its value at the last poll.
	nodes, polled uint64
	// stored counts the proofs since the last poll.
	stored uint64
	// halted makes every call return at once, with a meaningless value.
	halted bool
	// path is the shared nodes that this worker is inside, outermost first.
	path []question
	// top is the node after a root move, and room the nodes for the search under it.
	top  node
	room []*node
}

// question is a node under test. If another worker answers it first, the bound is kept here.
type question struct {
	node     *node
	beta     int
	answered bool
	bound    int
}

func (w *worker) reset(r *rules) {
	w.rules, w.nodes, w.polled, w.halted = r, 0, 0, false
	if w.room == nil {
		nodes := make([]node, maxNodesInLine)
		for i := range nodes {
			w.room = append(w.room, &nodes[i])
		}
	}
}

// poll halts the worker if its work is over, has been done by another, or must wait for a larger table.
func (w *worker) poll() {
	w.table.stored.Add(w.stored)
	w.team.spent.Add(w.nodes - w.polled)
	w.polled, w.stored = w.nodes, 0
	w.halted = w.team.over() || w.table.outgrown()
	for i := 0; i < len(w.path) && !w.halted; i++ {
		q := &w.path[i]
		known := *q.node
		w.table.narrow(&known)
		q.bound, q.answered = known.decide(q.beta)
		w.halted = q.answered
	}
}

// prove bounds a node's final margin: from below if the result reaches beta,
// and from above if it does not. room is free nodes for the search under it.
func (w *worker) prove(n *node, beta int, room []*node) int {
	hint := w.table.narrow(n)
	if bound, decided := n.decide(beta); decided {
		return bound
	}
	if w.nodes-w.polled >= pollInterval {
		if w.poll(); w.halted {
			return 0
		}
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
