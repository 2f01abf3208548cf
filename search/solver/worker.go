package solver

import "example.com/foothold/position"

const (
	// pollInterval is the nodes between looks at the team: some tens of microseconds.
	pollInterval = 512
	// sharedEmpties is the fewest empty cells in a node whose moves are worth sharing out.
	sharedEmpties = 12
	// maxNodesInLine holds the children of every node on the longest line.
	// Between two placements there is at most one pass or wait for each side.
	maxNodesInLine = 3 * 65 * 66 / 2
)

// worker is one thread's search.
type worker struct {
	rules rules
	table *table
	team  *team
	// nodes counts the positions settled. polled is its value at the last poll.
	nodes, polled uint64
	// halted makes every call return at once, with a meaningless value.
	halted bool
	// path is the shared nodes that this worker is inside, outermost first.
	path []question
	room []node
}

// question is a node under test. If another worker answers it first, the bound is kept here.
type question struct {
	node     *node
	beta     int
	answered bool
	bound    int
}

func (w *worker) reset(r rules) {
	w.rules, w.nodes, w.polled, w.halted = r, 0, 0, false
	if w.room == nil {
		w.room = make([]node, maxNodesInLine)
	}
}

// poll halts the worker if its work is over, or has been done by another.
func (w *worker) poll() {
	w.halted = w.team.over(w.nodes - w.polled)
	w.polled = w.nodes
	for i := 0; i < len(w.path) && !w.halted; i++ {
		q := &w.path[i]
		known := *q.node
		w.table.narrow(&known)
		q.bound, q.answered = known.decide(q.beta)
		w.halted = q.answered
	}
}

// decide is the bound that settles a test against beta, if the node has one.
func (n *node) decide(beta int) (bound int, decided bool) {
	if n.lower >= beta {
		return n.lower, true
	}
	return n.upper, n.upper < beta
}

// prove bounds a node's final margin: from below if the result reaches beta,
// and from above if it does not. room is free space for the nodes under it.
func (w *worker) prove(n *node, beta int, room []node) int {
	if bound, decided := n.decide(beta); decided {
		return bound
	}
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
	children := w.rules.expand(n, room)
	w.nodes += uint64(len(children))
	var bound int
	var move position.Move
	if w.table.shared && (w.rules.Board()&^(n.own|n.enemy)).Count() >= sharedEmpties {
		w.path = append(w.path, question{node: n, beta: beta})
		bound, move = w.proveAny(children, hint, beta, room[len(children):], true)
		q := w.path[len(w.path)-1]
		w.path = w.path[:len(w.path)-1]
		if q.answered {
			w.halted = false
			return q.bound
		}
	} else {
		bound, move = w.proveAny(children, hint, beta, room[len(children):], false)
	}
	if !w.halted {
		w.table.store(n, bound, bound >= beta, move, w.nodes-before)
	}
	return bound
}

// proveAny looks for a child that gives its parent beta or more.
func (w *worker) proveAny(children []node, hint position.Move, beta int, room []node, shared bool) (int, position.Move) {
	best := -unbounded
	var queue [65]int32
	open := 0
	for i := range children {
		child := &children[i]
		switch {
		case -child.upper >= beta:
			return -child.upper, child.move
		case -child.lower < beta:
			best = max(best, -child.lower)
		default:
			rank := child.estimate
			if child.move == hint {
				rank -= unbounded * cellValue
			}
			entry, at := int32(rank<<8|i), open
			for ; at > 0 && queue[at-1] > entry; at-- {
				queue[at] = queue[at-1]
			}
			queue[at] = entry
			open++
		}
	}
	deferred := 0
	for i := 0; i < open; i++ {
		child := &children[uint8(queue[i])]
		if shared && i > 0 && i < open-deferred && w.team.marked(child) {
			entry := queue[i]
			copy(queue[i:open], queue[i+1:open])
			queue[open-1] = entry
			deferred++
			i--
			continue
		}
		if shared {
			w.team.mark(child).Store(child.key.hash())
		}
		bound := -w.prove(child, 1-beta, room)
		if shared {
			w.team.mark(child).Store(0)
		}
		if bound >= beta || w.halted {
			return bound, child.move
		}
		best = max(best, bound)
	}
	return best, position.NoMove
}
