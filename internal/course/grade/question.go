package grade

import (
	"iter"
	"math/rand/v2"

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

// random is the chance for one step, so that no step's positions depend on another's.
func (e *Exam) random(step string) *rand.Rand {
	var stream uint64
	for _, letter := range step {
		stream = stream<<8 | uint64(letter)
	}
	return rand.New(rand.NewPCG(e.config.Seed, stream))
}

// randomGames yields the unfinished positions of so many games. Each list lasts until the next.
func randomGames(start position.Position, random *rand.Rand, count int) iter.Seq[[]position.Position] {
	return func(yield func([]position.Position) bool) {
		var game []position.Position
		for range count {
			game = game[:0]
			for p := start; !p.Over(); p = p.Play(randomMove(p, random)) {
				game = append(game, p)
			}
			if !yield(game) {
				return
			}
		}
	}
}

func randomMove(p position.Position, random *rand.Rand) position.Move {
	cells := p.Placements()
	for range random.IntN(max(1, cells.Count())) {
		cells &= cells - 1
	}
	return cells.First() // which is a pass if there are none
}
