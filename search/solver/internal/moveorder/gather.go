package main

import (
	"context"
	"math"
	"math/rand/v2"

	"example.com/foothold/position"
	"example.com/foothold/search/solver/internal/cost"
	"example.com/foothold/search/solver/internal/proof"
)

// Attempt is a move that a search tried.
type Attempt struct {
	Inputs cost.Inputs
	// Cost is the logarithm of the nodes that it took.
	// For an unfinished attempt, that is only the least that it would take.
	Cost                float32
	Finished, Succeeded bool
	// Estimated is set if Cost is Knuth's estimate for a move that is likely to succeed, and no proof was run.
	Estimated bool
	// Repeats is how many times the full model learns from it.
	Repeats uint8
}

// gatherer collects attempts from a game's search.
type gatherer struct {
	random   *rand.Rand
	team     *proof.Team
	attempts []*Attempt
}

func newGatherer(random *rand.Rand) gatherer {
	team, err := proof.NewTeam(64<<20, 1)
	if err != nil {
		panic(err)
	}
	return gatherer{random: random, team: team}
}

// testsOf begins some tests of an unfinished game, which end after so many nodes.
func (g *gatherer) testsOf(p position.Position, maxNodes uint64) proof.Tests {
	g.team.Begin(context.Background(), maxNodes)
	return proof.Tests{Team: g.team, Root: g.team.NewRoot(p, 0)}
}

// runTests settles the tests that pose gives, for so many nodes each and in all.
func (g *gatherer) runTests(nodes, each uint64, pose func() (position.Position, int)) {
	for spent := uint64(0); spent < nodes; spent += g.team.Nodes() {
		p, beta := pose()
		if !p.Over() {
			g.team.Clear()
			g.testsOf(p, min(each, nodes-spent)).Settle(beta)
		}
	}
}

// Ranked blurs some nodes' ranks, so that moves which the present models dislike get tried too.
func (g *gatherer) Ranked(r *cost.Ranking) {
	const blur = 0.4 * (1 << cost.Shift)
	if g.random.IntN(3) == 0 {
		for move := range r.Moves.Cells() {
			r.Ranks[move] += int32(blur * g.random.NormFloat64())
		}
	}
}

// add charges a trial for its own nodes and some more, and for the work that its zone leaves to others.
func (g *gatherer) add(inputs cost.Inputs, t cost.Trial, overhead uint64, repeats uint8) {
	work := float64(t.Nodes+overhead) * (1 + 0.2*float64(t.Missed))
	if t.Narrow {
		work *= math.E
	}
	a := &Attempt{Inputs: inputs, Cost: float32(math.Log(work)), Repeats: repeats}
	a.Finished, a.Succeeded = t.Finished, t.Succeeded
	g.attempts = append(g.attempts, a)
}

type frame[Test any] interface {
	Ranked() *cost.Ranking
	Child(move position.Move, left position.Bitboard) Test
}

type worker[Test any, Frame frame[Test]] interface {
	Open(Test) (Frame, bool)
	CostOfDefences(t Test, ply, lines int) int32
	Inputs(Frame, position.Move) (cost.Inputs, int)
}

// descend follows one line of a proof that is too large to run, as long as its ranks
// are at least large. It estimates the cost of the prover's likely moves, and goes on with the cheapest.
func descend[Test any, Frame frame[Test]](g *gatherer, w worker[Test, Frame], t Test, large int32, repeats uint8) {
	const lines, gap = 2, 600
	for f, ok := w.Open(t); ok; f, ok = w.Open(t) {
		r := f.Ranked()
		next, least := r.Best(r.Moves, 0), int32(cost.Hopeless)
		if r.Odds[next] > 0 { // The mover is the defender.
			t = f.Child(r.Moves.Random(g.random), 0)
			continue
		}
		if r.Ranks[next] < large {
			return
		}
		g.Ranked(r)
		for move := range r.Leaders(4+g.random.IntN(4), gap).Cells() {
			if r.Odds[move] > 0 {
				continue
			}
			rank := w.CostOfDefences(f.Child(move, 0), 1, lines)
			if rank == cost.Hopeless {
				continue
			}
			inputs, _ := w.Inputs(f, move)
			g.attempts = append(g.attempts, &Attempt{
				Inputs: inputs, Cost: float32(rank) / (1 << cost.Shift),
				Succeeded: true, Finished: true, Estimated: true, Repeats: repeats,
			})
			if rank < least {
				next, least = move, rank
			}
		}
		t = f.Child(next, 0)
	}
}
