// Package mcts is Monte Carlo tree search in its plain form, UCT.
//
// The method is that of Kocsis and Szepesvári, "Bandit Based Monte-Carlo Planning" (2006).
// The four steps have the names that Browne and others give them in "A Survey of Monte
// Carlo Tree Search Methods" (2012).
package mcts

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"example.com/foothold/position"
)

// The rewards.
const (
	Loss = 0.0
	Draw = 0.5
	Win  = 1.0
)

const (
	mostMoves = position.MaxSize * position.MaxSize
	// longestGame has a pass before every placement.
	longestGame = 2 * mostMoves
	// LeastRoom is the nodes that the root and its moves may take.
	LeastRoom = 1 + mostMoves
)

// Node is a position in the tree, and the playouts that have passed through it.
type Node struct {
	// visits is N, and reward is W, for the side that moved into the node.
	visits, reward float64
	// The node's moves lie side by side in the tree from first on. Those that have been tried come first.
	first        int32
	moves, tried uint8
	move         position.Move
}

// Move led to the node. The root's is [position.NoMove].
func (n *Node) Move() position.Move { return n.move }

// Visits is N, the playouts that have passed through the node.
func (n *Node) Visits() int64 { return int64(n.visits) }

// Reward is W, what those playouts gave the side that moved into the node.
func (n *Node) Reward() float64 { return n.reward }

// Mean is W/N.
func (n *Node) Mean() float64 { return n.reward / n.visits }

// Tree is one search.
type Tree struct {
	start position.Position
	// c weighs exploration against the mean.
	c        float64
	random   *rand.Rand
	rootLogs []float64
	// nodes has the root first, and its capacity is the tree's room.
	nodes []Node

	// The latest playout: its nodes from the root down, and the random moves after them.
	path    []*Node
	rollout []position.Move
}

// New begins a search with the exploration constant c. It keeps the tree in room, which must hold
// at least [LeastRoom] nodes. Once that is full, playouts go on from the leaves that it has.
func New(p position.Position, c float64, random *rand.Rand, room []Node) *Tree {
	t := &Tree{
		start: p, c: c, random: random, rootLogs: rootLogs(), nodes: room[:1:min(len(room), math.MaxInt32)],
		path: make([]*Node, 0, longestGame+1), rollout: make([]position.Move, 0, longestGame),
	}
	t.nodes[0] = Node{move: position.NoMove}
	return t
}

// Restrict leaves the root only some of its placements. It must come before the first playout.
func (t *Tree) Restrict(placements position.Bitboard) { t.list(t.Root(), placements) }

// Grow makes sure of room for the next playout, for a caller who would rather allocate than let the tree fill.
func (t *Tree) Grow() { t.nodes = slices.Grow(t.nodes, mostMoves) }

// Playout runs the four steps once. It allocates nothing.
func (t *Tree) Playout() {
	node, p := t.selectLeaf()
	p = t.expand(node, p)
	t.backUp(t.simulate(p))
}

// selectLeaf goes down from the root for as long as every move of the node has a child.
func (t *Tree) selectLeaf() (*Node, position.Position) {
	node, p := t.Root(), t.start
	t.path = append(t.path[:0], node)
	for node.moves > 0 && node.tried == node.moves {
		node = t.mostUrgent(node)
		p = p.Play(node.move)
		t.path = append(t.path, node)
	}
	return node, p
}

// mostUrgent is the child with the highest W/N + c·√(ln N′ / N).
func (t *Tree) mostUrgent(parent *Node) *Node {
	children := t.Children(parent)
	if len(children) == 1 {
		return &children[0]
	}
	weight := t.c * t.rootLog(parent.visits)
	var highest uint64
	var tied position.Bitboard // of places among the children
	for i := range children {
		child := &children[i]
		// This form saves a division. Floats of 0 or more order as their bits do, which compare without a branch.
		// The conversion keeps arm64 from fusing the product with the sum, which would round otherwise.
		bound := math.Float64bits((child.reward + float64(weight*math.Sqrt(child.visits))) / child.visits)
		if bound > highest {
			tied = 0
		}
		highest = max(highest, bound)
		withChild := tied | 1<<i
		if bound == highest {
			tied = withChild
		}
	}
	return &children[tied.Random(t.random)]
}

// rootLogs has √(ln N) for the small N that most nodes have.
var rootLogs = sync.OnceValue(func() []float64 {
	table := make([]float64, 4096)
	for n := range table {
		table[n] = math.Sqrt(math.Log(float64(n)))
	}
	return table
})

func (t *Tree) rootLog(n float64) float64 {
	if int(n) < len(t.rootLogs) {
		return t.rootLogs[int(n)]
	}
	return math.Sqrt(math.Log(n))
}

// expand adds a child for one untried move, drawn at random, and gives the position there.
// It adds none to a finished game, or if the tree is full.
func (t *Tree) expand(node *Node, p position.Position) position.Position {
	if node.moves == 0 {
		own, enemy := p.BothPlacements()
		if own|enemy == 0 || !t.list(node, own) {
			return p
		}
	}
	untried := t.untried(node)
	drawn := t.random.IntN(len(untried))
	untried[0].move, untried[drawn].move = untried[drawn].move, untried[0].move
	node.tried++
	t.path = append(t.path, &untried[0])
	return p.Play(untried[0].move)
}

// list gives a node its untried moves, if there is room: the placements, or else a pass.
func (t *Tree) list(node *Node, placements position.Bitboard) bool {
	moves := max(1, placements.Count())
	if len(t.nodes)+moves > cap(t.nodes) {
		return false
	}
	node.first, node.moves = int32(len(t.nodes)), uint8(moves)
	for range moves {
		t.nodes = append(t.nodes, Node{move: placements.First()})
		placements &= placements - 1
	}
	return true
}

// simulate plays uniformly random moves to the end. The reward is for the side that moved into p.
func (t *Tree) simulate(p position.Position) (reward float64) {
	side := p.Turn().Other()
	t.rollout = t.rollout[:0]
	for {
		move := p.Placements().Random(t.random)
		if move == position.Pass && p.Over() {
			break
		}
		p = p.Play(move)
		t.rollout = append(t.rollout, move)
	}
	switch margin := p.MarginOf(side); {
	case margin > 0:
		return Win
	case margin < 0:
		return Loss
	}
	return Draw
}

// backUp credits the path from its end to the root. A pass is a move, so the side changes at every step.
func (t *Tree) backUp(reward float64) {
	for _, node := range slices.Backward(t.path) {
		node.visits++
		node.reward += reward
		reward = Win - reward
	}
}
