//go:build trainer

package solver

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"example.com/foothold/position"
)

// sampleEmpties is how many cells a random game leaves empty before a proof begins.
const sampleEmpties = 23

// cotanakBoards is the positions that a ranker learns from.
type cotanakBoards struct {
	sizes []int
	// open adds earlier positions: see pose. It pays on large boards, and costs nodes on the usual one.
	open bool
}

// CotanakSamples takes nodes at which a move succeeds in real proofs, and tries every move there. It gathers count for each ranker.
func CotanakSamples(random *rand.Rand, count int) []TrainingSet {
	return []TrainingSet{
		{"cotanakRanker", "weights_cotanak.go", &cotanakRanker, cotanakBoards{[]int{6, 6, 7, 8}, false}.gather(random, count)},
		{"largeCotanakRanker", "weights_large_cotanak.go", &largeCotanakRanker, cotanakBoards{[]int{7, 7, 8}, true}.gather(random, count)},
	}
}

func (c cotanakBoards) gather(random *rand.Rand, count int) (samples []Sample) {
	const perProof = 150
	guide, judge := smallSolver(firstBuckets*cacheLine), smallSolver(1<<16)
	defer guide.Close()
	defer judge.Close()
	for w := guide.team.workers[0]; len(samples) < count; {
		start, _ := position.Start(position.Cotanak, c.sizes[random.IntN(len(c.sizes))])
		p, result := c.pose(random, guide, start)
		if p.Over() {
			continue
		}
		var successes []success
		for _, beta := range []int{result.Lower, result.Upper + 1} {
			guide.Clear()
			guide.begin(context.Background(), p, 0)
			root := nodeOf(p)
			root.bucket = guide.table.bucket(&root)
			retrace(w, &root, beta, w.room, &successes)
		}
		// Large nodes are rare and matter most, so they get better odds.
		for i := range successes {
			successes[i].draw = random.ExpFloat64() / math.Cbrt(float64(successes[i].nodes))
		}
		slices.SortFunc(successes, func(a, b success) int { return cmp.Compare(a.draw, b.draw) })
		for _, s := range successes[:min(perProof, len(successes)/3, count-len(samples))] {
			if sample := sampleOf(random, s.tryEach(judge, p)); sample != nil {
				samples = append(samples, sample)
			}
		}
	}
	return samples
}

// pose picks a position, and bounds that are quick to prove. One time in three it is
// an open board with wide bounds, since a large solve spends most of its nodes on those.
func (c cotanakBoards) pose(random *rand.Rand, guide *Solver, start position.Position) (position.Position, Result) {
	const budget = 300_000
	if extra := start.Empty().Count() - sampleEmpties; c.open && random.IntN(3) == 0 {
		p := playAtRandom(random, start, sampleEmpties+1+random.IntN(extra))
		guide.Clear()
		guide.begin(context.Background(), p, 0)
		q := tests{Solver: guide, root: guide.team.workers[0].newRoot(p, 0, 0)}
		q.closeIn(0, budget)
		return p, q.root.result()
	}
	p := playAtRandom(random, start, sampleEmpties)
	return p, guide.Solve(context.Background(), p, Request{MaxNodes: budget})
}

// success is a node that reached beta, after a search of so many nodes.
type success struct {
	node  node
	beta  int
	nodes uint64
	draw  float64
}

// retrace is worker.prove for one thread, noting each success that took a choice.
func retrace(w *worker, n *node, beta int, room []*node, successes *[]success) int {
	const largest = 20_000
	w.table.narrow(n)
	if bound, decided := n.decide(beta); decided {
		return bound
	}
	before := w.nodes
	open, known := w.expand(n, beta, position.NoMove, room)
	for i := 0; i < len(open) && known.bound < beta; i++ {
		known.bound = max(known.bound, -retrace(w, open[i], 1-beta, room[len(open):], successes))
	}
	w.table.store(n, known, known.bound >= beta, w.nodes-before)
	if known.bound >= beta && len(open) > 1 && w.nodes-before < largest {
		*successes = append(*successes, success{node: *n, beta: beta, nodes: w.nodes - before})
	}
	return known.bound
}

// tryEach proves each open child from nothing. One that takes far too long counts as a failure.
func (s success) tryEach(judge *Solver, board position.Position) (trials []trial) {
	w := judge.team.workers[0]
	restart := func() {
		judge.Clear()
		judge.begin(context.Background(), board, 20*s.nodes)
	}
	restart()
	children, _ := w.expand(&s.node, s.beta, position.NoMove, w.room)
	for _, child := range children {
		restart()
		succeeds := -w.prove(child, 1-s.beta, w.room[len(children):]) >= s.beta && !w.halted
		trials = append(trials, trial{child.features, float64(w.nodes + 4), succeeds})
	}
	return trials
}
