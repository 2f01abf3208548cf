package train

import (
	"cmp"
	"context"
	"math"
	"slices"

	"example.com/foothold/eval"
	"example.com/foothold/eval/network"
	"example.com/foothold/position"
	"example.com/foothold/search/solver"
)

// MaxDepth is the deepest search that labels a position.
const MaxDepth = 12

const (
	// beamWidth is how many of the most promising moves a node below the root tries.
	beamWidth = 4
	// slack is how far behind the best a root move may be, and still be searched deeper.
	slack      = 3 * eval.Cell / 2
	infinity   = 100 * eval.Cell
	solverHash = 16 // MiB
)

// survivors is the most root moves that go on from each depth to the next.
var survivors = []int{7, 4, 3, 2}

// labeller is the search that plays and labels the games. It is not the engine's:
// it has no table and no memory, so that tuning the engine never changes what a seed trains.
type labeller struct {
	*syllabus
	evaluator *network.Evaluator
	views     [MaxDepth + 1]network.View
	promises  [MaxDepth + 1][network.Cells]int32
	choices   []choice
}

type choice struct {
	move  position.Move
	score int
}

func newLabeller(n *network.Network) *labeller {
	return &labeller{syllabus: &syllabuses[n.Game()], evaluator: n.NewEvaluator()}
}

// choose looks at every move, and then ever deeper at ever fewer.
func (t *labeller) choose(p position.Position, depth int) choice {
	choices := t.choices[:0]
	for move := range p.Placements().Cells() {
		choices = append(choices, choice{move: move})
	}
	if len(choices) == 0 {
		choices = append(choices, choice{move: position.Pass})
	}
	t.choices = choices
	for below := range depth {
		floor := -infinity
		for i := range choices {
			choices[i].score = -t.search(p.Play(choices[i].move), below, -infinity, -floor)
			floor = max(floor, choices[i].score-slack/(below+1))
		}
		slices.SortStableFunc(choices, func(a, b choice) int { return cmp.Compare(b.score, a.score) })
		choices = choices[:min(len(choices), survivors[min(below, len(survivors)-1)])]
		choices = slices.DeleteFunc(choices, func(c choice) bool { return c.score <= floor-slack/2 })
		if t.looksDecided(p, choices) {
			break
		}
	}
	return choices[0]
}

// looksDecided is true late in a game, when many moves are as good as the best. Depth is wasted there.
func (t *labeller) looksDecided(p position.Position, ranked []choice) bool {
	const alike = eval.Cell / 5
	return len(ranked) == survivors[0] && ranked[0].score-ranked[len(ranked)-1].score <= alike && stageOf(p) <= t.late
}

func (t *labeller) search(p position.Position, depth, alpha, beta int) int {
	view, promises := &t.views[depth], &t.promises[depth]
	t.evaluator.Look(p, view)
	switch {
	case depth == 0 || view.Own|view.Enemy == 0:
		return view.Score
	case view.Own == 0:
		return -t.search(p.Swap(), depth-1, -beta, -alpha)
	}
	t.evaluator.Promises(p, view, promises)
	best := -infinity
	for left, tried := view.Own, 0; left != 0 && tried < beamWidth && best < beta; tried++ {
		move := network.MostPromising(left, promises)
		left &^= move.Bit()
		best = max(best, -t.search(p.Play(move), depth-1, -beta, -max(alpha, best)))
	}
	return best
}

// exactScore asks the solver for a margin alone, which no change to the solver can alter.
func exactScore(ctx context.Context, s *solver.Solver, p position.Position, guess int) int {
	return eval.Cell * s.Solve(ctx, p, solver.Request{Guess: int(math.Round(float64(guess) / eval.Cell))}).Lower
}
