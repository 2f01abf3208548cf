package cotanak

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/foothold/internal/format/epd"
	"example.com/foothold/position"
	"example.com/foothold/search/solver/internal/proof"
	"example.com/foothold/search/solver/internal/solvertest"
)

func TestProvingAllocatesNothing(t *testing.T) {
	p, _ := position.ParseFEN(position.Cotanak, "rr4/rrr3/2r3/3b2/3bbb/4bb r")
	team := solvertest.NewTeam(t, 1<<18, 1)
	w, test := Take(team, p), TestOf(p, 0)
	// The count is the whole process's. A mean of equal runs rounds off the runtime's own few.
	allocations := testing.AllocsPerRun(20, func() {
		team.Clear()
		team.Begin(context.Background(), 5000)
		w.search(w.frame(0, test), p.Placements(), false)
	})
	if allocations != 0 || w.Nodes < 500 {
		t.Errorf("%v allocations in %d nodes", allocations, w.Nodes)
	}
}

func TestAPassGivesTheNodeOfTheOtherMover(t *testing.T) {
	random := rand.New(rand.NewPCG(*solvertest.Seed, 7))
	for range *solvertest.Rounds {
		p := solvertest.Mixed(random, position.Cotanak, 15)
		r, got, want := rules{p}, Node{}, NodeOf(p.Swap())
		r.pass(NodeOf(p), &got)
		want.Features, want.move = Features{}, position.Pass
		if got != *want {
			t.Fatalf("%v:\ngot  %+v\nwant %+v", p, got, *want)
		}
	}
}

// eachKnownAnswer gives a fresh worker each unfinished position of the suite, with its margin and its best moves.
func eachKnownAnswer(t *testing.T, check func(w *Worker, p position.Position, margin int, best []string)) {
	t.Helper()
	entries, err := epd.ReadFile("../../../../testdata/vectors/cotanak-solve.epd", nil)
	if err != nil || len(entries) == 0 {
		t.Fatal(len(entries), err)
	}
	team := solvertest.NewTeam(t, proof.FirstBytes, 1)
	for _, entry := range entries {
		margin, _ := entry.Int("margin")
		best, _ := entry.Words("best")
		lower, upper := Bounds(entry.Position)
		if lower < upper {
			check(Take(team, entry.Position), entry.Position, margin, best)
		}
	}
}

func TestAHaltLeavesNothingFalseInTheTable(t *testing.T) {
	halts := 0
	eachKnownAnswer(t, func(w *Worker, p position.Position, margin int, _ []string) {
		root := w.Team.NewRoot(p, 0)
		for nodes := uint64(500); nodes < 1<<20; nodes += nodes / 4 {
			for _, beta := range []int{margin, margin + 1} {
				w.Team.Begin(context.Background(), nodes)
				proof.Tests{Team: w.Team, Root: root}.Settle(beta)
				if w.Halted {
					halts++
				}
			}
		}
		got := root.Known()
		if got.Lower != margin || got.Upper != margin {
			t.Fatalf("%v: got %+v, want %d", p, got, margin)
		}
	})
	if halts < 100 {
		t.Errorf("there were only %d halts", halts)
	}
}

func TestAMoveThatOverrunsItsForecastIsTriedAgain(t *testing.T) {
	overran := 0
	eachKnownAnswer(t, func(w *Worker, p position.Position, margin int, best []string) {
		w.Team.Begin(context.Background(), 0)
		f := w.frame(0, TestOf(p, margin))
		f.refutation = w.rules.newRefutation(f.node)
		_, wins := w.expand(f, p.Placements())
		if wins {
			return
		}
		for move := range f.Moves.Cells() {
			f.Ranks[move], f.Odds[move] = 0, -1 // Each is to win at once.
		}
		if !w.tryMoves(f, false) || !slices.Contains(best, f.winner.String()) {
			t.Fatalf("%v: none of %v was found to win", p, best)
		}
		if f.Ranks[f.winner] != 0 {
			overran++
		}
	})
	if overran == 0 {
		t.Error("no winner overran")
	}
}
