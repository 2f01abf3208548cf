package train

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"example.com/foothold/eval"
	"example.com/foothold/eval/network"
)

// Fit is a run of minibatch gradient descent. The same settings, weights and games give the same result on any machine.
type Fit struct {
	Seed uint64
	// Epochs is how many times each position is learned from.
	Epochs int
	// Rate is the largest step. It falls evenly to nothing.
	Rate float64
	// Hindsight is the λ of TD(λ): how much of a searched label is taken from the next position's.
	Hindsight float64
	// MoveWeight is how much the policy loss, on the choice of move, counts beside the value loss, in cells.
	MoveWeight float64
}

const (
	batchSize   = 512
	warmUpSteps = 50
)

// Fitted is what a [Fit] made, and how good it is.
type Fitted struct {
	Network *network.Network
	// Positions is how many it learned from.
	Positions int
	// Before and After are the errors on the held-out games.
	Before, After Errors
}

// Run improves a copy of the network.
func (f Fit) Run(ctx context.Context, start *network.Network, games []Game, progress Progress) (Fitted, error) {
	for _, game := range games {
		if played := game.Layout.start().Game(); played != start.Game() {
			return Fitted{}, fmt.Errorf("game %d of seed %d is one of %v, but the weights are for %v: check --game",
				game.ID.Number, game.ID.Seed, played, start.Game())
		}
	}
	samples, heldOut := split(games, float32(f.Hindsight))
	if len(samples) == 0 {
		return Fitted{}, errors.New("there are too few games to learn from")
	}
	random := rand.New(rand.NewPCG(f.Seed, 1))
	m, descent := newModel(start, float32(f.MoveWeight)), newOptimiser()
	stepsAnEpoch := (len(samples) + batchSize - 1) / batchSize
	steps := f.Epochs * stepsAnEpoch
	for step := range steps {
		if err := ctx.Err(); err != nil {
			return Fitted{}, err
		}
		progress(step, steps)
		first := step % stepsAnEpoch * batchSize
		if first == 0 {
			random.Shuffle(len(samples), func(i, j int) { samples[i], samples[j] = samples[j], samples[i] })
		}
		for _, s := range samples[first:min(first+batchSize, len(samples))] {
			m.backpropagate(s.augmented(random))
		}
		descent.step(m, float32(f.Rate*float64(min(step+1, warmUpSteps)*(steps-step))/float64(warmUpSteps*steps)))
	}
	progress(steps, steps)
	n := rounded(start.Game(), m.weights)
	return Fitted{n, len(samples), errorsOf(start, heldOut), errorsOf(n, heldOut)}, nil
}

// Errors is how far a network is from the labels of some positions.
type Errors struct {
	Positions int
	// Searched and Solved are root-mean-square errors in cells, by the kind of label. They are 0 if there is none.
	Searched, Solved float64
	// BestFirst is the share of searched positions whose best move is the most promising.
	BestFirst float64
}

func errorsOf(n *network.Network, samples []sample) Errors {
	var searched, solved, searchedSquares, solvedSquares, bestFirst float64
	var view network.View
	var promises [network.Cells]int32
	evaluator := n.NewEvaluator()
	for _, s := range samples {
		evaluator.Look(s.position(), &view)
		residual := float64(view.Score)/eval.Cell - float64(s.margin)
		if s.exact {
			solved, solvedSquares = solved+1, solvedSquares+residual*residual
			continue
		}
		searched, searchedSquares = searched+1, searchedSquares+residual*residual
		evaluator.Promises(s.position(), &view, &promises)
		if network.MostPromising(view.Own, &promises) == s.best {
			bestFirst++
		}
	}
	searched, solved = max(searched, 1), max(solved, 1)
	return Errors{len(samples), math.Sqrt(searchedSquares / searched), math.Sqrt(solvedSquares / solved), bestFirst / searched}
}
