package main

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"example.com/foothold/eval"
	"example.com/foothold/eval/network"
	"example.com/foothold/position"
	"example.com/foothold/search/solver/internal/proof"
	"example.com/foothold/search/solver/internal/towers"
)

// Attempt is a move that a Towers search tried.
type Attempt struct {
	Inputs [towers.AllInputs]int16
	// Cost is the logarithm of the nodes that it took.
	// For an unfinished attempt, that is only the least that it would take.
	Cost                            float32
	HasNetwork, Finished, Succeeded bool
	// Estimated is set if Cost is Knuth's estimate for a move that is likely to succeed, and no proof was run.
	Estimated bool
}

// towersAttempts runs tests on positions of its own for so many nodes in all, and samples the moves that they try.
// It then spends as many nodes on estimates of proofs that are too large to run.
func towersAttempts(random *rand.Rand, nodes uint64) []Attempt {
	const nodesPerTest = 3_000_000

	g := &towersGatherer{random: random, team: newTeam(64 << 20)}
	defer g.team.Close()
	for spent := uint64(0); spent < nodes; spent += g.team.Nodes() {
		p, beta := g.pose()
		if !p.Over() {
			g.team.Clear()
			testsOf(g.team, p, min(nodesPerTest, nodes-spent)).Settle(beta)
		}
	}
	for spent := uint64(0); spent < nodes; spent += g.team.Nodes() {
		p, beta := g.pose()
		if !p.Over() && g.hasNetwork {
			g.descend(towers.NodeOf(p, beta))
		}
	}
	return g.attempts
}

type towersGatherer struct {
	random     *rand.Rand
	team       *proof.Team
	worker     *towers.Worker
	hasNetwork bool
	attempts   []Attempt
}

// Ranked blurs some nodes' ranks, so that moves which the present models dislike get tried too.
func (g *towersGatherer) Ranked(f *towers.Frame) {
	const blur = 0.4 * (1 << towers.CostShift)
	if g.random.IntN(3) == 0 {
		for move := range f.Moves.Cells() {
			f.Ranks[move] += int32(blur * g.random.NormFloat64())
		}
	}
}

// Tried favours the moves of large nodes, which are rare and matter most.
// The odds may not depend on the result, or the fit would be biased.
func (g *towersGatherer) Tried(f *towers.Frame, t towers.Trial) {
	odds := math.Exp2(float64(f.Contested.Count()-42) / 6)
	if !g.hasNetwork {
		odds *= 2
	}
	if g.random.Float64() > odds {
		return
	}
	inputs, slack := g.worker.Inputs(f, t.Move)
	// Plain failures are most of the moves tried, and teach little.
	if slack < -3*eval.Cell && g.random.IntN(8) > 0 {
		return
	}
	work := float64(t.Nodes+12) * (1 + 0.2*float64(t.Missed))
	g.attempts = append(g.attempts, Attempt{
		Inputs: inputs, Cost: float32(math.Log(work)),
		HasNetwork: g.hasNetwork, Finished: t.Finished, Succeeded: t.Succeeded,
	})
}

// descend follows one line of a proof that is too large to run,
// and estimates the cost of some of the prover's moves on the way.
func (g *towersGatherer) descend(n towers.Node) {
	for f := g.worker.Open(n); f != nil; f = g.worker.Open(n) {
		best := f.Best(f.Moves, 0)
		switch {
		case f.Odds[best] > 0: // The mover is the defender.
			n = f.Child(f.Moves.Random(g.random), 0)
		case f.Ranks[best] >= towers.LookaheadFrom:
			n = f.Child(g.estimateLeaders(f, best), 0)
		default:
			return
		}
	}
}

// estimateLeaders samples the proofs of a node's likely moves. It returns the cheapest, or else the given move.
func (g *towersGatherer) estimateLeaders(f *towers.Frame, cheapest position.Move) position.Move {
	const lines = 2
	least := int32(towers.Hopeless)
	g.Ranked(f)
	for move := range f.Leaders(4+g.random.IntN(4), towers.ShortlistGap).Cells() {
		if f.Odds[move] > 0 {
			continue
		}
		cost := g.worker.CostOfDefences(f.Child(move, 0), 1, lines)
		if cost == towers.Hopeless {
			continue
		}
		inputs, _ := g.worker.Inputs(f, move)
		g.attempts = append(g.attempts, Attempt{
			Inputs: inputs, Cost: float32(cost) / (1 << towers.CostShift),
			HasNetwork: true, Succeeded: true, Finished: true, Estimated: true,
		})
		if cost < least {
			cheapest, least = move, cost
		}
	}
	return cheapest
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
			return w.Estimate(p.Play(a), 0, 0, 0) - w.Estimate(p.Play(b), 0, 0, 0)
		}))
	}
	if g.hasNetwork || p.Over() {
		return p, w.FirstGuess(p) + int(math.Round(0.5+2.5*g.random.NormFloat64()))
	}
	tests := testsOf(g.team, p, 500_000)
	tests.MTDF(0)
	return p, tests.Root.Known().Lower + g.random.IntN(2)
}
