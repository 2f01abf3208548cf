package playouts

import (
	"slices"

	"example.com/foothold/position"
	"example.com/foothold/search/mcts"
)

// Node is a position in the tree. Its reward is for the side that moved into it.
type Node struct {
	// Move led here. The root has none.
	Move   string  `json:"move,omitempty"`
	FEN    string  `json:"fen"`
	Visits int64   `json:"visits"`
	Reward float64 `json:"reward"`
	// The next selection goes by Mean plus Bonus.
	Mean  float64 `json:"mean"`
	Bonus float64 `json:"bonus"`
	Over  bool    `json:"over,omitempty"`
	// Children and Untried are in the order of query moves. A node at the drawing's last ply has neither.
	Children []*Node         `json:"children,omitempty"`
	Untried  []position.Move `json:"untried,omitempty"`
}

func (n *Node) upperBound() float64 { return n.Mean + n.Bonus }

func (n *Node) child(move string) *Node {
	return n.Children[slices.IndexFunc(n.Children, func(child *Node) bool { return child.Move == move })]
}

// Tree is the root, with as many whole plies as fit in so many nodes, but at least one and at most depth.
func (s *Search) Tree(depth, nodes int) (root *Node, drawnDepth int) {
	row := []mcts.Node{*s.tree.Root()}
	for drawnDepth < depth {
		nodes -= len(row)
		var next []mcts.Node
		for i := range row {
			next = append(next, s.tree.Children(&row[i])...)
		}
		if len(next) == 0 || len(next) > nodes && drawnDepth > 0 {
			break
		}
		row = next
		drawnDepth++
	}
	return s.describe(s.tree.Root(), s.start, drawnDepth), drawnDepth
}

// Along is the root and the nodes of a line that the tree holds, each with its children.
func (s *Search) Along(line []position.Move) []*Node {
	node, p := s.tree.Root(), s.start
	nodes := []*Node{s.describe(node, p, 1)}
	for _, move := range line {
		node, p = s.childOf(node, move), p.Play(move)
		nodes = append(nodes, s.describe(node, p, 1))
	}
	copyBonuses(nodes)
	return nodes
}

// copyBonuses gives each node of a line the bonus that it has among its parent's children.
func copyBonuses(line []*Node) {
	for ply := 1; ply < len(line); ply++ {
		line[ply].Bonus = line[ply-1].child(line[ply].Move).Bonus
	}
}

// childOf is nil for an untried move.
func (s *Search) childOf(node *mcts.Node, move position.Move) *mcts.Node {
	children := s.tree.Children(node)
	i := slices.IndexFunc(children, func(child mcts.Node) bool { return child.Move() == move })
	if i < 0 {
		return nil
	}
	return &children[i]
}

// describe gives a node, whose position is p, with so many plies under it.
func (s *Search) describe(node *mcts.Node, p position.Position, plies int) *Node {
	n := &Node{FEN: p.FEN(), Visits: node.Visits(), Reward: node.Reward(), Over: p.Over()}
	if node.Move() != position.NoMove {
		n.Move = node.Move().String()
	}
	if plies > 0 {
		for _, move := range p.Moves() {
			child := s.childOf(node, move)
			if child == nil {
				n.Untried = append(n.Untried, move)
			} else {
				n.Children = append(n.Children, s.describe(child, p.Play(move), plies-1))
			}
		}
	}
	s.reckon(n)
	return n
}

// reckon works out a node's mean, and its children's bonuses.
func (s *Search) reckon(n *Node) {
	n.Mean = n.Reward / float64(max(1, n.Visits))
	for _, child := range n.Children {
		child.Bonus = mcts.Bonus(s.c, n.Visits, child.Visits)
	}
}
