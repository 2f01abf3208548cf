package main

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"example.com/foothold/position"
	"example.com/foothold/search/solver/internal/cotanak"
	"example.com/foothold/search/solver/internal/proof"
)

// sampleEmpties is how many cells a random game leaves empty before a proof begins.
const sampleEmpties = 23

// cotanakBoards is the positions that a ranker learns from.
type cotanakBoards struct {
	sizes []int
	// open adds earlier positions: see pose. It pays on large boards, and costs nodes on the usual one.
	open bool
}

// cotanakSamples takes nodes at which a move succeeds in real proofs, and tries every move there.
// It gathers count for each ranker.
func cotanakSamples(random *rand.Rand, count int) []trainingSet {
	usual, large := cotanakBoards{[]int{6, 6, 7, 8}, false}, cotanakBoards{[]int{7, 7, 8}, true}
	return []trainingSet{
		{"UsualRanker", "weights.go", &cotanak.UsualRanker, usual.gather(random, count)},
		{"LargeRanker", "weights_large.go", &cotanak.LargeRanker, large.gather(random, count)},
	}
}

func (c cotanakBoards) gather(random *rand.Rand, count int) (samples []Sample) {
	const perProof, largest = 150, 20_000
	// These tables never grow, and are quick to clear.
	guide, judge := newTeam(proof.FirstBytes), newTeam(1<<16)
	defer guide.Close()
	defer judge.Close()
	for len(samples) < count {
		start, _ := position.Start(position.Cotanak, c.sizes[random.IntN(len(c.sizes))])
		w, judgeWorker := cotanak.Take(guide, start), cotanak.Take(judge, start)
		p, result := c.pose(random, guide, start)
		if p.Over() {
			continue
		}
		var successes []success
		w.OnChoice = func(n cotanak.Node, beta int, nodes uint64) {
			if nodes < largest {
				successes = append(successes, success{node: n, beta: beta, nodes: nodes})
			}
		}
		for _, beta := range []int{result.Lower, result.Upper + 1} {
			guide.Clear()
			guide.Begin(context.Background(), 0)
			w.Prove(cotanak.NodeOf(p), beta)
		}
		// Large nodes are rare and matter most, so they get better odds.
		for i := range successes {
			successes[i].draw = random.ExpFloat64() / math.Cbrt(float64(successes[i].nodes))
		}
		slices.SortFunc(successes, func(a, b success) int { return cmp.Compare(a.draw, b.draw) })
		for _, s := range successes[:min(perProof, len(successes)/3, count-len(samples))] {
			if sample := sampleOf(random, s.tryEach(judgeWorker)); sample != nil {
				samples = append(samples, sample)
			}
		}
	}
	return samples
}

// pose picks a position, and bounds that are quick to prove. One time in three it is
// an open board with wide bounds, since a large solve spends most of its nodes on those.
func (c cotanakBoards) pose(
	random *rand.Rand, guide *proof.Team, start position.Position,
) (position.Position, proof.RootMove) {
	const budget = 300_000
	empties, open := sampleEmpties, c.open && random.IntN(3) == 0
	if open {
		empties += 1 + random.IntN(start.Empty().Count()-sampleEmpties)
	}
	p := playAtRandom(random, start, empties)
	if p.Over() {
		return p, proof.RootMove{}
	}
	tests := testsOf(guide, p, budget)
	if open {
		tests.CloseIn(0, budget)
	} else {
		tests.MTDF(0)
	}
	return p, tests.Root.Known()
}

// success is a node that reached beta, after a search of so many nodes.
type success struct {
	node  cotanak.Node
	beta  int
	nodes uint64
	draw  float64
}

// tryEach proves each open child from nothing. One that takes far too long counts as a failure.
func (s success) tryEach(w *cotanak.Worker) (trials []trial) {
	restart := func() {
		w.Team.Clear()
		w.Team.Begin(context.Background(), 20*s.nodes)
	}
	restart()
	for _, child := range w.OpenChildren(s.node, s.beta) {
		restart()
		succeeds := -w.Prove(child, 1-s.beta) >= s.beta && !w.Halted
		trials = append(trials, trial{child.Features, float64(w.Nodes + 4), succeeds})
	}
	return trials
}
