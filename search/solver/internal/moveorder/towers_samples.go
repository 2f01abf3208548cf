package main

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"example.com/foothold/eval"
	"example.com/foothold/eval/network"
	"example.com/foothold/position"
	"example.com/foothold/search/solver/internal/cost"
	"example.com/foothold/search/solver/internal/towers"
)

// towersAttempts runs tests on positions of its own for so many nodes in all, and samples the moves that they try.
// It then spends as many nodes on estimates of proofs that are too large to run.
func towersAttempts(random *rand.Rand, nodes uint64) []*Attempt {
	const nodesPerTest = 3_000_000
	g := &towersGatherer{gatherer: newGatherer(random)}
	defer g.team.Close()
	g.runTests(nodes, nodesPerTest, g.pose)
	for spent := uint64(0); spent < nodes; spent += g.team.Nodes() {
		p, beta := g.pose()
		if !p.Over() && g.hasNetwork {
			descend(&g.gatherer, g.worker, towers.NodeOf(p, beta), towers.LookaheadFrom, 1)
		}
	}
	return g.attempts
}

type towersGatherer struct {
	gatherer
	worker     *towers.Worker
	hasNetwork bool
}

// Tried favours the moves of large nodes, which are rare and matter most.
// The odds may not depend on the result, or the fit would be biased.
func (g *towersGatherer) Tried(f *towers.Frame, t cost.Trial) {
	odds, repeats := math.Exp2(float64(f.Contested.Count()-42)/6), uint8(1)
	if !g.hasNetwork {
		odds, repeats = 2*odds, 0
	}
	if g.random.Float64() > odds {
		return
	}
	inputs, slack := g.worker.Inputs(f, t.Move)
	// Plain failures are most of the moves tried, and teach little.
	if slack >= -3*eval.Cell || g.random.IntN(8) == 0 {
		g.add(inputs, t, 12, repeats)
	}
}

// pose is an early position from play of mixed quality, and a test that is mostly a close one.
func (g *towersGatherer) pose() (p position.Position, beta int) {
	p, _ = position.Start(position.Towers, []int{7, 8, 8, 8, 8, 8, 8, 8, 8, 8}[g.random.IntN(10)])
	w := towers.Take(g.team, p)
	g.worker, g.hasNetwork, w.Observer = w, network.Covers(p), g
	g.team.Begin(context.Background(), 0)
	for plies := 2 + g.random.IntN(12); plies > 0 && !p.Over(); plies-- {
		if !g.hasNetwork || p.Placements() == 0 || g.random.IntN(4) == 0 {
			p = p.Play(p.Placements().Random(g.random))
			continue
		}
		p = p.Play(slices.MinFunc(p.Moves(), func(a, b position.Move) int {
			return w.Estimator.Estimate(p.Play(a), 0, 0, 0) - w.Estimator.Estimate(p.Play(b), 0, 0, 0)
		}))
	}
	if g.hasNetwork || p.Over() {
		return p, w.FirstGuess(p) + int(math.Round(0.5+2.5*g.random.NormFloat64()))
	}
	tests := g.testsOf(p, 500_000)
	tests.MTDF(0)
	return p, tests.Root.Known().Lower + g.random.IntN(2)
}
