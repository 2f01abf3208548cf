package main

import (
	"context"
	"math"
	"math/rand/v2"

	"example.com/foothold/position"
	"example.com/foothold/search/solver/internal/cotanak"
	"example.com/foothold/search/solver/internal/proof"
)

// Sample is the moves of a node in which at least one succeeds.
type Sample []Choice

// Choice is one move of a sample.
type Choice struct {
	Features cotanak.Features
	// Regret is the logarithm of how much more work it makes to try this move first than the best.
	Regret float64
}

// trainingSet is samples for one ranker, which is the variable Name in File.
type trainingSet struct {
	Name, File string
	Weights    *cotanak.Ranker
	Samples    []Sample
}

// trial is what it took to test one move from scratch, and whether the move succeeded.
type trial struct {
	features cotanak.Features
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
		p = p.Play(p.Placements().Random(random))
	}
	return p
}

// newTeam has one thread.
func newTeam(bytes int) *proof.Team {
	team, err := proof.NewTeam(bytes, 1)
	if err != nil {
		panic(err)
	}
	return team
}

// testsOf begins some tests of an unfinished game, which end after so many nodes.
func testsOf(team *proof.Team, p position.Position, maxNodes uint64) proof.Tests {
	team.Begin(context.Background(), maxNodes)
	return proof.Tests{Team: team, Root: team.NewRoot(p, 0, 0)}
}
