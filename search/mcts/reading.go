package mcts

import (
	"cmp"
	"math"
	"slices"

	"example.com/foothold/position"
)

// Root is the node of the position that is searched.
func (t *Tree) Root() *Node { return &t.nodes[0] }

// Children is the moves of a node that have been tried. They stand in the order
// in which they were drawn, which is random. The caller must not change them.
func (t *Tree) Children(n *Node) []Node { return t.nodes[n.first:][:n.tried] }

func (t *Tree) untried(n *Node) []Node { return t.nodes[n.first:][n.tried:n.moves] }

// Bonus is c·√(ln N′ / N), which selection adds to a child's mean.
func Bonus(c float64, parentVisits, visits int64) float64 {
	return c * math.Sqrt(math.Log(float64(parentVisits))/float64(visits))
}

// Ranked is a node's children, the most visited first. The root's first is the move to play.
// Ties stay in their random order, so that to look at a search does not change its course.
func (t *Tree) Ranked(n *Node) []Node {
	ranked := slices.Clone(t.Children(n))
	slices.SortStableFunc(ranked, func(a, b Node) int { return cmp.Compare(b.visits, a.visits) })
	return ranked
}

// Line is a node's move, and then the most visited reply for as far as the tree goes.
func (t *Tree) Line(n *Node) []position.Move {
	line := []position.Move{n.move}
	if n.tried == 0 {
		return line
	}
	return append(line, t.Line(&t.Ranked(n)[0])...)
}

// Latest is the latest playout: its nodes from the root down, and the random moves
// after them. The next playout overwrites both.
func (t *Tree) Latest() (path []*Node, rollout []position.Move) { return t.path, t.rollout }

// Size is how much of its room the tree takes, in nodes.
func (t *Tree) Size() int { return len(t.nodes) }
