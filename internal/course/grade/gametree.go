package grade

import (
	"slices"

	"example.com/foothold/eval"
	"example.com/foothold/position"
	"example.com/foothold/search"
)

// gameTree is the game below one position. It grows as it is searched, so that
// the many searches of one position generate and score each node once.
type gameTree struct {
	formula search.Formula
	root    node
}

// node is a position in a [gameTree].
type node struct {
	position.Position
	move position.Move // that led here
	// own and enemy are each side's placements.
	own, enemy position.Bitboard
	// value is the formula for the root's mover, negated where the other side is to move.
	value    int
	children []node
	// sorted holds the children in each order that has been asked for.
	sorted *[orders][]*node
}

func newGameTree(formula search.Formula, p position.Position) *gameTree {
	t := &gameTree{formula: formula, root: node{Position: p}}
	t.root = t.newNode(p, position.NoMove)
	return t
}

func (t *gameTree) newNode(p position.Position, move position.Move) node {
	n := node{Position: p, move: move}
	n.own, n.enemy = p.BothPlacements()
	n.value = t.sign(&n) * t.formula.Score(p, t.root.Turn())
	return n
}

// sign is 1 where the root's mover is to move, and -1 elsewhere.
func (t *gameTree) sign(n *node) int {
	if n.Turn() == t.root.Turn() {
		return 1
	}
	return -1
}

func (n *node) over() bool     { return n.own|n.enemy == 0 }
func (n *node) mustPass() bool { return n.own == 0 && n.enemy != 0 }
func (n *node) finished() int  { return eval.Finished(n.Position) }

// expand is a node's children, in reading order.
func (t *gameTree) expand(n *node) []node {
	if n.children != nil || n.over() {
		return n.children
	}
	n.children = make([]node, 0, max(1, n.own.Count()))
	if n.mustPass() {
		n.children = append(n.children, t.newNode(n.Swap(), position.Pass))
	}
	for move := range n.own.Cells() {
		n.children = append(n.children, t.newNode(n.Play(move), move))
	}
	return n.children
}

// treeSize is what minimax visits.
type treeSize struct {
	nodes int
	// horizon counts the unfinished games at the last ply, and ends the finished ones at any.
	horizon, ends int
}

func (s treeSize) leaves() int { return s.horizon + s.ends }

// measure counts a minimax search, and gives up once it is past a number of nodes.
func measure(p position.Position, depth, limit int) (size treeSize) {
	var visit func(position.Position, int)
	visit = func(p position.Position, depth int) {
		size.nodes++
		own, enemy := p.BothPlacements()
		switch {
		case own|enemy == 0:
			size.ends++
		case depth == 0:
			size.horizon++
		case own == 0:
			visit(p.Swap(), depth-1)
		default:
			for move := range own.Cells() {
				if size.nodes <= limit {
					visit(p.Play(move), depth-1)
				}
			}
		}
	}
	visit(p, depth)
	return size
}

// valueOf is a move's value in the correct search.
func (t *gameTree) valueOf(move position.Move, depth int) int {
	children := t.expand(&t.root)
	child := &children[slices.IndexFunc(children, func(n node) bool { return n.move == move })]
	return -newModel(t, exact).search(child, depth-1, -infinity, infinity)
}
