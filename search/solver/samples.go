//go:build trainer

package solver

import (
	"math"
	"math/rand/v2"

	"example.com/foothold/position"
)

// The samples files are built only for internal/dev/moveorder, which fits the rankers to what they gather.

// Weights is a ranker's, and the constants are its shape.
type Weights = ranker

// The shape of a ranker.
const (
	FeatureCount = featureCount
	HiddenUnits  = hiddenUnits
)

// Rank is low for a choice that the weights would try early.
func (k *ranker) Rank(c *Choice) int { return int(k.rank(&c.Features)) }

// Sample is the moves of a node in which at least one succeeds.
type Sample []Choice

// Choice is one move of a sample.
type Choice struct {
	Features features
	// Regret is the logarithm of how much more work it makes to try this move first than the best.
	Regret float64
}

// TrainingSet is samples for one ranker, which is the variable Name in File.
type TrainingSet struct {
	Name, File string
	Weights    *Weights
	Samples    []Sample
}

// trial is what it took to test one move from scratch, and whether the move succeeded.
type trial struct {
	features features
	cost     float64
	succeeds bool
}

// sampleOf is nil unless there is a choice to make and a move that succeeds.
func sampleOf(random *rand.Rand, trials []trial) (sample Sample) {
	const detour = 1.3 // What a proof costs after a false start, as a multiple of the best.
	best := math.Inf(1)
	for _, t := range trials {
		if t.succeeds {
			best = min(best, t.cost)
		}
	}
	if len(trials) < 2 || math.IsInf(best, 1) {
		return nil
	}
	for _, t := range trials {
		if !t.succeeds {
			t.cost += detour * best
		}
		sample = append(sample, Choice{t.features, math.Log(t.cost / best)})
	}
	random.Shuffle(len(sample), func(i, j int) { sample[i], sample[j] = sample[j], sample[i] })
	return sample
}

// playAtRandom goes on until so many cells are empty.
func playAtRandom(random *rand.Rand, p position.Position, empties int) position.Position {
	for !p.Over() && p.Empty().Count() > empties {
		moves := p.Moves()
		p = p.Play(moves[random.IntN(len(moves))])
	}
	return p
}

// smallSolver has a table that never grows, and is quick to clear or copy.
func smallSolver(bytes int) *Solver {
	s, err := newSolver(bytes, 1)
	if err != nil {
		panic(err)
	}
	return s
}
