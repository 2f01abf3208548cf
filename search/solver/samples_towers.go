//go:build trainer

package solver

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"example.com/foothold/eval"
	"example.com/foothold/position"
)

// CostModels is the weights of Towers.
type CostModels = costModels

// CostModel is one of them.
type CostModel = costModel

// The shape of a cost model.
const (
	CountInputs   = countInputs
	EstimateInput = estimateInput
	AllInputs     = allInputs
	CostUnits     = costUnits
	CostOutputs   = costOutputs
	SuccessCost   = successCost
	FailureOdds   = failureOdds
	FailureCost   = failureCost
	CostShift     = costShift
	HiddenShift   = hiddenShift
	OutputShift   = outputShift
)

// Attempt is a move that a Towers search tried.
type Attempt struct {
	Inputs [allInputs]int16
	// Cost is the logarithm of the nodes that it took. For an unfinished attempt, that is only the least that it would take.
	Cost                            float32
	HasNetwork, Finished, Succeeded bool
	// Estimated is set if Cost is Knuth's estimate for a move that is likely to succeed, and no proof was run.
	Estimated bool
}

// TowersAttempts runs tests on positions of its own for so many nodes in all, and samples the moves that they try.
// It then spends as many nodes on estimates of proofs that are too large to run.
func TowersAttempts(random *rand.Rand, nodes uint64) []Attempt {
	const nodesPerTest = 3_000_000
	g := &towersGatherer{random: random, guide: smallSolver(64 << 20)}
	defer g.guide.Close()
	g.guide.team.workers[0].observer = g
	for spent := uint64(0); spent < nodes; {
		if p, beta := g.pose(); !p.Over() {
			g.guide.Clear()
			spent += g.guide.Solve(context.Background(), p, Request{AtLeast: &beta, MaxNodes: min(nodesPerTest, nodes-spent)}).Nodes
		}
	}
	g.guide.Clear()
	for spent := uint64(0); spent < nodes; spent += g.guide.nodes() {
		if p, beta := g.pose(); !p.Over() && g.guide.team.workers[0].hasNetwork {
			g.descend(towersNode{own: p.Own(), enemy: p.Enemy(), beta: beta})
		}
	}
	return g.attempts
}

type towersGatherer struct {
	random   *rand.Rand
	guide    *Solver
	attempts []Attempt
}

// ranked blurs some nodes' ranks, so that moves which the present models dislike get tried too.
func (g *towersGatherer) ranked(f *frame) {
	const blur = 0.4 * (1 << costShift)
	if g.random.IntN(3) == 0 {
		for move := range f.moves.Cells() {
			f.ranks[move] += int32(blur * g.random.NormFloat64())
		}
	}
}

// tried favours the moves of large nodes, which are rare and matter most. The odds may not depend on the result, or the fit would be biased.
func (g *towersGatherer) tried(f *frame, move position.Move, after outcome, nodes uint64) {
	w := g.guide.team.workers[0]
	odds := math.Exp2(float64(f.contested.Count()-42) / 6)
	if !w.hasNetwork {
		odds *= 2
	}
	if g.random.Float64() > odds {
		return
	}
	a := Attempt{HasNetwork: w.hasNetwork, Finished: !w.halted, Succeeded: after.bound >= f.beta}
	f.describe(&w.inputs, move)
	// Plain failures are most of the moves tried, and teach little.
	if a.HasNetwork && w.addNetwork(f, move) < -3*eval.Cell && g.random.IntN(8) > 0 {
		return
	}
	work := float64(nodes + 12)
	if a.Finished && a.Succeeded {
		// Each defence that the zone misses is left for the parent to refute.
		work *= 1 + 0.2*float64((f.wanted&^trim(after.zone, move, 1, f.own, f.enemy, f.wanted)).Count())
	}
	a.Inputs, a.Cost = w.inputs, float32(math.Log(work))
	g.attempts = append(g.attempts, a)
}

// descend follows one line of a proof that is too large to run, and estimates the cost of some of the prover's moves on the way.
func (g *towersGatherer) descend(n towersNode) {
	w := g.guide.team.workers[0]
	g.guide.team.beginTest(math.MaxUint64 / 2)
	for f := &w.frames[0]; ; {
		if _, settled := w.expandTowers(f, n, 0); settled {
			return
		}
		switch best := f.best(f.moves, 0); {
		case f.odds[best] > 0: // The mover is the defender.
			moves := slices.Collect(f.moves.Cells())
			n = f.child(moves[g.random.IntN(len(moves))], 0)
		case f.ranks[best] >= lookaheadFrom:
			n = f.child(g.estimateLeaders(f, best), 0)
		default:
			return
		}
	}
}

// estimateLeaders samples the proofs of a node's likely moves. It returns the cheapest, or else the given move.
func (g *towersGatherer) estimateLeaders(f *frame, cheapest position.Move) position.Move {
	const lines = 2
	w, least := g.guide.team.workers[0], int32(hopeless)
	g.ranked(f)
	for move := range f.leaders(4+g.random.IntN(4), shortlistGap).Cells() {
		if f.odds[move] > 0 {
			continue
		}
		cost := w.costOfDefences(f.child(move, 0), 1, lines)
		if cost == hopeless {
			continue
		}
		f.describe(&w.inputs, move)
		w.addNetwork(f, move)
		g.attempts = append(g.attempts, Attempt{Inputs: w.inputs, Cost: float32(cost) / (1 << costShift), HasNetwork: true, Succeeded: true, Finished: true, Estimated: true})
		if cost < least {
			cheapest, least = move, cost
		}
	}
	return cheapest
}

// pose is an early position from play of mixed quality, and a test that is mostly a close one.
func (g *towersGatherer) pose() (p position.Position, beta int) {
	p, _ = position.Start(position.Towers, []int{7, 8, 8, 8, 8, 8, 8, 8, 8, 8}[g.random.IntN(10)])
	w := g.guide.team.workers[0]
	g.guide.begin(context.Background(), p, 0)
	for plies := 2 + g.random.IntN(12); plies > 0 && !p.Over(); plies-- {
		if !w.hasNetwork || p.Placements() == 0 || g.random.IntN(4) == 0 {
			moves := p.Moves()
			p = p.Play(moves[g.random.IntN(len(moves))])
			continue
		}
		p = p.Play(slices.MinFunc(p.Moves(), func(a, b position.Move) int {
			return w.estimate(p.Play(a), 0, 0, 0) - w.estimate(p.Play(b), 0, 0, 0)
		}))
	}
	if !w.hasNetwork {
		return p, g.guide.Solve(context.Background(), p, Request{MaxNodes: 500_000}).Lower + g.random.IntN(2)
	}
	return p, w.firstGuess(p, 0) + int(math.Round(0.5+2.5*g.random.NormFloat64()))
}
