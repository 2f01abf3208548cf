package cotanak

import (
	"sync/atomic"

	"example.com/foothold/position"
)

// sharedEmpties is the fewest empty cells in a node whose moves are worth sharing out.
const sharedEmpties = 12

// marks holds the hashes of the nodes that workers are in. A collision only changes the order of the work.
type marks [1 << 12]atomic.Uint64

func (m *marks) of(n *Node) *atomic.Uint64 { return &m[n.key.Hash()>>52] }

func (m *marks) has(n *Node) bool { return m.of(n).Load() == n.key.Hash() }

// question is a node under test. If another worker answers it first, the bound is kept here.
type question struct {
	node     *Node
	beta     int
	answered bool
	bound    int
}

// halts polls if that is due, and reports whether the worker is halted.
func (w *Worker) halts() bool {
	if w.PollIsDue() {
		w.poll()
	}
	return w.Halted
}

// poll also halts the worker if another has answered a question on its path.
func (w *Worker) poll() {
	w.Poll()
	for i := 0; i < len(w.path) && !w.Halted; i++ {
		q := &w.path[i]
		known := *q.node
		w.narrow(&known)
		q.bound, q.answered = known.decide(q.beta)
		w.Halted = q.answered
	}
}

// proveShared is proveAny for a node that other workers may be in. See [proof.Team].
func (w *Worker) proveShared(n *Node, children []*Node, beta int, known verdict, room []*Node) verdict {
	w.path = append(w.path, question{node: n, beta: beta})
	for i, putOff := 0, 0; i < len(children) && known.bound < beta && !w.Halted; {
		child := children[i]
		if i > 0 && i < len(children)-putOff && w.marks.has(child) {
			copy(children[i:], children[i+1:])
			children[len(children)-1] = child
			putOff++
			continue
		}
		w.marks.of(child).Store(child.key.Hash())
		known = w.proveAny(children[i:i+1], beta, known, room)
		w.marks.of(child).Store(0)
		i++
	}
	q := w.path[len(w.path)-1]
	w.path = w.path[:len(w.path)-1]
	if q.answered {
		w.Halted = false
		return verdict{q.bound, position.NoMove}
	}
	return known
}
