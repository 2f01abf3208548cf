package main

import (
	"math/rand/v2"
	"testing"
)

func TestFittingPredictsTheCostOfProofs(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs millions of nodes")
	}
	for game, r := range recipes {
		random := rand.New(rand.NewPCG(1, 1))
		attempts := r.gather(random, 1_500_000)
		random.Shuffle(len(attempts), func(i, j int) { attempts[i], attempts[j] = attempts[j], attempts[i] })
		heldOut, taught := attempts[:len(attempts)/10], attempts[len(attempts)/10:]
		loss := func(passes int) float64 { return fitCost(random, taught, r.allInputs, passes, 1).meanLoss(heldOut) }
		if before, after := loss(0), loss(5); after > before/2 {
			t.Errorf("%v: the loss on %d held-out attempts went from %.3f to %.3f", game, len(heldOut), before, after)
		}
	}
}
