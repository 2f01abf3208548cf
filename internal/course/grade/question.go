package grade

import (
	"example.com/foothold/position"
)

// question is a position and a depth to search it to.
type question struct {
	position.Position
	depth int
	// right is the best moves and their value.
	right outcome
	size  treeSize
}

// newQuestion also returns the tree that it searched. The position must have a placement.
func (e *Exam) newQuestion(p position.Position, depth int, size treeSize) (question, *gameTree) {
	tree := newGameTree(e.formula, p)
	return question{p, depth, newModel(tree, exact).run(depth), size}, tree
}

// nodeCost is how dear a node is to a bot that looks at every empty cell to find its moves.
func nodeCost(p position.Position) int { return max(12, p.Empty().Count()) }

// hasChoice is false where a bot may answer without a search.
func hasChoice(p position.Position) bool { return p.Placements().Count() > 1 }
