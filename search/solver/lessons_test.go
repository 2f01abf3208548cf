package solver

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"go/format"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/foothold/position"
)

var refit = flag.Int("solver.refit", 0, "rewrite the rankers' weights from this many lessons for each")

// course is the positions that a ranker learns from.
type course struct {
	ranker     *ranker
	name, file string
	game       position.Game
	sizes      []int
	// empties is how many cells a random game leaves empty before the proof begins.
	empties int
	// open adds earlier positions: see pose. It pays on large boards, and costs nodes on the usual one.
	open bool
}

var courses = []course{
	{&cotanakRanker, "cotanakRanker", "weights_cotanak.go", position.Cotanak, []int{6, 6, 7, 8}, 23, false},
	{&largeCotanakRanker, "largeCotanakRanker", "weights_large_cotanak.go", position.Cotanak, []int{7, 7, 8}, 23, true},
	{&towersRanker, "towersRanker", "weights_towers.go", position.Towers, []int{7, 8}, 40, false},
}

// gatherLessons samples the nodes at which a move succeeds in real proofs, and tries every move there.
func gatherLessons(t *testing.T, random *rand.Rand, c course, count int) [][]choice {
	const perProof = 150
	guide, judge := mustSolver(t, firstBuckets*cacheLine, 1), mustSolver(t, 1<<16, 1)
	var lessons [][]choice
	for len(lessons) < count {
		start, _ := position.Start(c.game, c.sizes[random.IntN(len(c.sizes))])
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
			retrace(guide.workers[0], &root, beta, guide.workers[0].room, &successes)
		}
		// Large nodes are rare and matter most, so they get better odds.
		for i := range successes {
			successes[i].draw = random.ExpFloat64() / math.Cbrt(float64(successes[i].nodes))
		}
		slices.SortFunc(successes, func(a, b success) int { return cmp.Compare(a.draw, b.draw) })
		for _, s := range successes[:min(perProof, len(successes)/3)] {
			if lesson := s.judgeChoices(random, judge, p); len(lesson) > 1 {
				lessons = append(lessons, lesson)
			}
		}
	}
	return lessons[:count]
}

// pose picks a position, and bounds that are quick to prove. One time in three it is
// an open board with wide bounds, since a large solve spends most of its nodes on those.
func (c course) pose(random *rand.Rand, guide *Solver, start position.Position) (position.Position, Result) {
	const budget = 300_000
	if extra := start.Empty().Count() - c.empties; c.open && random.IntN(3) == 0 {
		p := played(random, start, c.empties+1+random.IntN(extra))
		guide.Clear()
		guide.begin(context.Background(), p, 0)
		q := inquiry{Solver: guide, root: guide.workers[0].newRoot(p, 0, 0)}
		q.closeIn(0, budget)
		return p, q.root.result()
	}
	p := played(random, start, c.empties)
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

// judgeChoices proves each open child from nothing. One that takes far too long counts as a failure.
func (s success) judgeChoices(random *rand.Rand, judge *Solver, board position.Position) (lesson []choice) {
	const detour = 1.3 // What a proof costs after a false start, as a multiple of the best.
	w := judge.workers[0]
	restart := func() {
		judge.Clear()
		judge.begin(context.Background(), board, 20*s.nodes)
	}
	restart()
	children, _ := w.expand(&s.node, s.beta, position.NoMove, w.room)
	costs, wins, best := make([]float64, len(children)), make([]bool, len(children)), math.Inf(1)
	for i, child := range children {
		restart()
		wins[i] = -w.prove(child, 1-s.beta, w.room[len(children):]) >= s.beta && !w.halted
		if costs[i] = float64(w.nodes + 4); wins[i] {
			best = min(best, costs[i])
		}
	}
	for i, child := range children {
		if !wins[i] {
			costs[i] += detour * best
		}
		if !math.IsInf(best, 1) {
			lesson = append(lesson, choice{child.features, math.Log(costs[i] / best)})
		}
	}
	random.Shuffle(len(lesson), func(i, j int) { lesson[i], lesson[j] = lesson[j], lesson[i] })
	return lesson
}

func TestRefit(t *testing.T) {
	if *refit == 0 {
		t.Skip("-solver.refit makes new weights")
	}
	for _, c := range courses {
		t.Run(c.name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(*seed, 0))
			lessons := gatherLessons(t, random, c, *refit)
			taught, heldOut := lessons[len(lessons)/10:], lessons[:len(lessons)/10]
			fitted := fit(random, taught, len(lessons)/8)
			before, after := meanRegret(c.ranker, heldOut), meanRegret(fitted, heldOut)
			t.Logf("mean regret on held-out lessons: %.4f before, %.4f after", before, after)
			if after >= before {
				t.Fatal("the new weights are no better, so the old ones stay")
			}
			writeWeights(t, c, fitted)
		})
	}
}

func writeWeights(t *testing.T, c course, k *ranker) {
	list := func(numbers any) string {
		return strings.NewReplacer("[", "{", "]", "}", " ", ", ").Replace(fmt.Sprint(numbers))
	}
	text := "// Code generated by go test -run TestRefit; DO NOT EDIT.\n\npackage solver\n\n"
	text += fmt.Sprintf("var %s = ranker{\ninputs: %T{\n", c.name, k.inputs)
	for _, row := range k.inputs {
		text += list(row) + ",\n"
	}
	text += fmt.Sprintf("},\nbiases: %T%s,\noutputs: %T%s,\n}\n", k.biases, list(k.biases), k.outputs, list(k.outputs))
	source, err := format.Source([]byte(text))
	if err == nil {
		err = os.WriteFile(c.file, source, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
}
