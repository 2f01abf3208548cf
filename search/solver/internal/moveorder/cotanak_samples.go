package main

import (
	"context"
	"math"
	"math/rand/v2"

	"example.com/foothold/position"
	"example.com/foothold/search/solver/internal/cost"
	"example.com/foothold/search/solver/internal/cotanak"
)

const (
	// mostRepeats is those of the largest attempts.
	mostRepeats  = 12
	cotanakTests = 700_000 // nodes each
)

// cotanakAttempts is towersAttempts for Çotanak. The estimates get an eighth as many nodes as the tests.
func cotanakAttempts(random *rand.Rand, nodes uint64) []*Attempt {
	const latePlies = 10
	g, sizes := &cotanakGatherer{gatherer: newGatherer(random)}, []int{6, 7, 7, 7, 8, 8, 8, 8}
	defer g.team.Close()
	g.runTests(nodes, cotanakTests, func() (position.Position, int) { return g.pose(sizes, latePlies) })
	for spent := uint64(0); spent < nodes/8; spent += g.team.Nodes() {
		p, beta := g.pose(sizes, 0)
		if !p.Over() {
			descend(&g.gatherer, g.worker, cotanak.TestOf(p, beta), cotanak.LookaheadFrom-300, mostRepeats)
		}
	}
	return g.attempts
}

// smallCotanakAttempts is mostly from random play, since the engine must prove any position of 6×6 in good time.
func smallCotanakAttempts(random *rand.Rand, nodes uint64) []*Attempt {
	const size = 6
	g := &cotanakGatherer{gatherer: newGatherer(random)}
	defer g.team.Close()
	g.runTests(nodes, cotanakTests, func() (position.Position, int) {
		if random.IntN(8) == 0 {
			return g.pose([]int{size}, 0)
		}
		p := g.start(size)
		for range 9 + random.IntN(8) {
			p = p.Play(p.Placements().Random(random))
		}
		return p, g.worker.FirstGuess(p) + random.IntN(2)
	})
	return g.attempts
}

type cotanakGatherer struct {
	gatherer
	worker *cotanak.Worker
}

// Tried favours the moves that look large or doubtful, and the full model learns from little else.
// The odds may not depend on the result, or the fit would be biased.
func (g *cotanakGatherer) Tried(f *cotanak.Frame, t cost.Trial) {
	forecast := g.worker.Quick(f, t.Move)
	size, doubt := float64(forecast.Size())/(1<<cost.Shift), float64(forecast.Odds)/(1<<cost.Shift)
	odds := math.Exp(0.7*(size-min(max(doubt/2, 0), 2.7)-7.5)) * (1 + 8*math.Exp(-math.Abs(doubt)/2.3))
	if t.Nodes == 0 || g.random.Float64() > odds {
		return
	}
	repeats := min(math.Exp(0.4*max(size-5, 0)), mostRepeats)
	if size < 3.5 || doubt > 4 {
		repeats /= 6
	}
	inputs, _ := g.worker.Inputs(f, t.Move)
	g.add(inputs, t, 6, uint8(repeats+g.random.Float64()))
}

func (g *cotanakGatherer) start(size int) position.Position {
	p, _ := position.Start(position.Cotanak, size)
	g.worker = cotanak.Take(g.team, p)
	g.worker.Observer = g
	g.team.Begin(context.Background(), 0)
	return p
}

// pose is a position from play of mixed quality, which begins so many plies in on 8×8, and a test that is mostly close.
func (g *cotanakGatherer) pose(sizes []int, latePlies int) (p position.Position, beta int) {
	p = g.start(sizes[g.random.IntN(len(sizes))])
	w, plies := g.worker, g.random.IntN(16)
	if p.Size() == position.MaxSize {
		plies += latePlies
	}
	for ply := 0; ply < plies && !p.Over(); ply++ {
		move, least := p.Placements().Random(g.random), math.Inf(1)
		if g.random.IntN(2+ply) >= 2 {
			for cell := range p.Placements().Cells() {
				if margin := w.Estimator.Margin(p.Play(cell), 1) + g.random.NormFloat64()/2; margin < least {
					move, least = cell, margin
				}
			}
		}
		p = p.Play(move)
	}
	spread := float64(int(1) << g.random.IntN(3))
	return p, w.FirstGuess(p) + int(math.Round(0.5+spread*g.random.NormFloat64()))
}
