package cotanak

import (
	"math"

	"example.com/foothold/position"
	"example.com/foothold/search/solver/internal/proof"
)

// verdict is what is known of a test against beta: a bound from below, with
// its move, if it reaches beta, and otherwise a bound from above.
type verdict struct {
	bound int
	move  position.Move
}

// expand returns the children of n that still need a search, best first, and the
// verdict of the others. They take the front of room, whose order may change.
func (w *Worker) expand(n *Node, beta int, hint position.Move, room []*Node) (open []*Node, known verdict) {
	children := w.rules.play(n, room)
	// Most nodes end in this loop, so it does only the half of the work that can end them.
	for i := 0; i < len(children); i += len(batch{}) {
		four := children[i:min(i+len(batch{}), len(children))]
		w.rules.boundAbove(four)
		w.Nodes += uint64(len(four))
		known = verdict{-proof.Unbounded, position.NoMove}
		for _, child := range four {
			if -child.upper > known.bound {
				known = verdict{-child.upper, child.move}
			}
		}
		if known.bound >= beta {
			return nil, known
		}
	}
	known = verdict{-proof.Unbounded, position.NoMove}
	w.rules.boundBelow(children)
	open = dropRefuted(children, beta, &known)
	w.rules.reduce(open)
	for _, child := range open {
		child.bucket = w.bucket(child)
		proof.Prefetch(child.bucket)
	}
	// Ranking comes first to give the buckets time to arrive.
	w.sort(open, 1-beta, hint)
	for _, child := range open {
		w.narrow(child)
		if -child.upper >= beta {
			return nil, verdict{-child.upper, child.move}
		}
	}
	return dropRefuted(open, beta, &known), known
}

// dropRefuted moves the children that cannot give their parent beta behind
// the others, which keep their order, and takes their bounds into known.
func dropRefuted(children []*Node, beta int, known *verdict) []*Node {
	kept := 0
	for i, child := range children {
		if -child.lower < beta {
			known.bound = max(known.bound, -child.lower)
			continue
		}
		children[i], children[kept] = children[kept], child
		kept++
	}
	return children[:kept]
}

// sort puts the hint first, and the rest in order of rank.
func (w *Worker) sort(children []*Node, beta int, hint position.Move) {
	if len(children) < 2 {
		return
	}
	for _, child := range children {
		child.rank = w.rank(child, beta)
		if child.move == hint {
			child.rank = math.MinInt32
		}
	}
	for i, child := range children {
		for ; i > 0 && children[i-1].rank > child.rank; i-- {
			children[i] = children[i-1]
		}
		children[i] = child
	}
}

// OpenChildren is copies of the children of a node that a test against beta would have to search.
func (w *Worker) OpenChildren(n Node, beta int) (children []Node) {
	open, _ := w.expand(&n, beta, position.NoMove, w.room)
	for _, child := range open {
		children = append(children, *child)
	}
	return children
}
