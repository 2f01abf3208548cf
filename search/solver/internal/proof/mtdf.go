package proof

import (
	"math"
	"sync"
)

const (
	// firstPatience is the nodes that a test gets before the wider bounds have a turn.
	firstPatience = 2 << 20
	// sideShare gives the wider bounds one node for so many of a stubborn test's.
	sideShare = 16
)

// Tests is a series of tests, each of whether the margin of a root reaches some beta.
type Tests struct {
	Team *Team
	Root *Root
	// OnAnswer, if not nil, is called after each test that is finished.
	OnAnswer func()
}

// MTDF tests at the guess, and then at each new bound, until the bounds meet.
func (q Tests) MTDF(guess int) {
	for patience := uint64(firstPatience); !q.Team.stopped(); {
		known := q.Root.Known()
		if known.Lower == known.Upper {
			return
		}
		beta := min(max(guess, known.Lower+1), known.Upper)
		if !q.test(beta, patience) {
			q.CloseIn(beta, patience/sideShare)
			patience *= 2
			continue
		}
		known = q.Root.Known()
		guess = known.Upper
		if known.Lower >= beta {
			guess = known.Lower
		}
	}
}

// Settle runs the one test against beta, unless the bounds have settled it already.
func (q Tests) Settle(beta int) {
	if q.Root.Known().leavesOpen(beta) {
		q.test(beta, math.MaxUint64/2)
	}
}

func (m RootMove) leavesOpen(beta int) bool { return m.Lower < beta && beta <= m.Upper }

// CloseIn moves both bounds toward a beta that is slow to test. Tests far from
// the margin are cheap, and they give a solve that is cut short something to show.
func (q Tests) CloseIn(beta int, nodes uint64) {
	fromBelow := func(known RootMove) int { return known.Lower + 1 + (beta-known.Lower)/4 }
	fromAbove := func(known RootMove) int { return known.Upper - (known.Upper-beta)/4 }
	for _, next := range []func(RootMove) int{fromBelow, fromAbove} {
		for end := q.Team.Nodes() + nodes/2; q.Team.Nodes() < end; {
			known := q.Root.Known()
			if !known.leavesOpen(beta) || next(known) == beta || !q.test(next(known), end-q.Team.Nodes()) {
				break
			}
		}
	}
}

// test has every worker ask whether the margin reaches beta, until one knows or the nodes are spent.
func (q Tests) test(beta int, nodes uint64) (answered bool) {
	team := q.Team
	for team.beginTest(nodes); !team.over(); {
		if !team.Table.ready() {
			team.Table.grow()
			continue
		}
		var helpers sync.WaitGroup
		for _, w := range team.Workers[1:] {
			helpers.Go(func() { q.run(w, beta) })
		}
		q.run(team.Workers[0], beta)
		helpers.Wait()
	}
	answered = team.answered.Load()
	if answered && q.OnAnswer != nil {
		q.OnAnswer()
	}
	return answered
}

func (q Tests) run(w Worker, beta int) {
	if testRoot(w, q.Root, beta) {
		q.Team.answered.Store(true)
	}
}
