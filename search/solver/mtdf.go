package solver

import (
	"math"
	"sync"
	"time"
)

const (
	// firstPatience is the nodes that a test gets before the wider bounds have a turn.
	firstPatience = 2 << 20
	// sideShare gives the wider bounds one node for so many of a stubborn test's.
	sideShare = 16
)

// tests is one call of Solve: a series of tests, each of whether the margin reaches some beta.
type tests struct {
	*Solver
	root     *root
	start    time.Time
	progress func(Result)
}

func (q *tests) result() Result {
	result := q.root.result()
	result.Nodes, result.Elapsed = q.nodes(), time.Since(q.start)
	return result
}

// mtdf tests at the guess, and then at each new bound, until the bounds meet.
func (q *tests) mtdf(guess int) {
	for patience := uint64(firstPatience); !q.team.stopped(); {
		known := q.root.result()
		if known.Exact() {
			return
		}
		beta := min(max(guess, known.Lower+1), known.Upper)
		if !q.test(beta, patience) {
			q.closeIn(beta, patience/sideShare)
			patience *= 2
		} else if known = q.root.result(); known.Lower >= beta {
			guess = known.Lower
		} else {
			guess = known.Upper
		}
	}
}

// settle runs the one test against beta, unless the bounds have settled it already.
func (q *tests) settle(beta int) {
	if !q.root.result().Settles(beta) {
		q.test(beta, math.MaxUint64/2)
	}
}

// closeIn moves both bounds toward a beta that is slow to test. Tests far from
// the margin are cheap, and they give a solve that is cut short something to show.
func (q *tests) closeIn(beta int, nodes uint64) {
	fromBelow := func(known Result) int { return known.Lower + 1 + (beta-known.Lower)/4 }
	fromAbove := func(known Result) int { return known.Upper - (known.Upper-beta)/4 }
	for _, next := range []func(Result) int{fromBelow, fromAbove} {
		for end := q.nodes() + nodes/2; q.nodes() < end; {
			known := q.root.result()
			if beta <= known.Lower || beta > known.Upper || next(known) == beta || !q.test(next(known), end-q.nodes()) {
				break
			}
		}
	}
}

// test has every worker ask whether the margin reaches beta, until one knows or the nodes are spent.
func (q *tests) test(beta int, nodes uint64) (answered bool) {
	for q.team.beginTest(nodes); !q.team.over(); {
		if !q.table.ready() {
			q.table.grow()
			continue
		}
		var helpers sync.WaitGroup
		for _, w := range q.team.workers[1:] {
			helpers.Go(func() { q.run(w, beta) })
		}
		q.run(q.team.workers[0], beta)
		helpers.Wait()
	}
	if answered = q.team.answered.Load(); answered && q.progress != nil {
		q.progress(q.result())
	}
	return answered
}

func (q *tests) run(w *worker, beta int) {
	if w.testRoot(q.root, beta); !w.halted {
		q.team.answered.Store(true)
	}
}
