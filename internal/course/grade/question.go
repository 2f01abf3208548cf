package grade

import (
	"example.com/foothold/position"
)

// question is a position, and the depth or the playouts to search it with.
type question struct {
	position.Position
	depth, playouts int
	// right is the best moves and their value.
	right outcome
	size  treeSize
	// hunt numbers the Monte Carlo bug that it was chosen for.
	hunt int
}

// newQuestion also returns the tree that it searched. The position must have a placement.
func (e *Exam) newQuestion(p position.Position, depth int, size treeSize) (question, *gameTree) {
	tree := newGameTree(e.formula, p)
	return question{Position: p, depth: depth, right: newModel(tree, exact).run(depth), size: size}, tree
}

// nodeCost is how dear a node is to a bot that looks at every empty cell to find its moves.
func nodeCost(p position.Position) int { return max(12, p.Empty().Count()) }

// hasChoice is false where a bot may answer without a search.
func hasChoice(p position.Position) bool { return p.Placements().Count() > 1 }
