package main

import (
	"math/rand/v2"
	"testing"

	"example.com/foothold/search/solver/internal/cotanak"
	"example.com/foothold/search/solver/internal/towers"
)

func TestFittingLowersRegret(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs millions of nodes")
	}
	random := rand.New(rand.NewPCG(1, 1))
	set := cotanakSamples(random, 800)[0]
	taught, heldOut := set.Samples[:600], set.Samples[600:]
	fitted, shipped, none := meanRegret(fitRanker(random, taught, 80), heldOut), meanRegret(set.Weights, heldOut), meanRegret(&cotanak.Ranker{}, heldOut)
	if fitted > 0.7*none || shipped > 0.7*none {
		t.Errorf("mean regret is %.3f after fitting and %.3f as shipped, against %.3f with no order", fitted, shipped, none)
	}
}

func TestFittingPredictsTheCostOfProofs(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs millions of nodes")
	}
	random := rand.New(rand.NewPCG(1, 1))
	attempts := towersAttempts(random, 2_000_000)
	random.Shuffle(len(attempts), func(i, j int) { attempts[i], attempts[j] = attempts[j], attempts[i] })
	heldOut, taught := attempts[:len(attempts)/10], attempts[len(attempts)/10:]
	before, after := fitCost(random, taught, towers.AllInputs, 0).meanLoss(heldOut), fitCost(random, taught, towers.AllInputs, 5).meanLoss(heldOut)
	if after > before/2 {
		t.Errorf("the loss on %d held-out attempts went from %.3f to %.3f", len(heldOut), before, after)
	}
}
