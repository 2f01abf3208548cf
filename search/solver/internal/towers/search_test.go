package towers

import (
	"context"
	"math/rand/v2"
	"testing"

	"example.com/foothold/position"
	"example.com/foothold/search/solver/internal/solvertest"
)

func TestEveryZoneHoldsByMinimax(t *testing.T) {
	random, team, wider := rand.New(rand.NewPCG(*solvertest.Seed, 3)), solvertest.NewTeam(t, 1<<16, 1), 0
	for range *solvertest.Rounds {
		p, truth := solvertest.Mixed(random, position.Towers, *solvertest.Empties+2), solvertest.Minimax{}
		lower, upper := Bounds(p)
		if lower == upper {
			continue
		}
		w := Take(team, p)
		team.Begin(context.Background(), 0)
		beta := lower + 1 + random.IntN(upper-lower)
		got := w.prove(NodeOf(p, beta), 0, 0)
		if got.bound >= beta && truth.Margin(p.WithPieces(p.Own(), got.zone)) < got.bound ||
			got.bound < beta && truth.Margin(p.WithPieces(got.zone, p.Enemy())) > got.bound {
			t.Fatalf("%v against %d: %+v is wrong", p, beta, got)
		}
		for k, e := range team.Table.All() {
			if -truth.Margin(p.WithPieces(k.B, k.A)) < int(e.Lower) {
				t.Fatalf("%v against %d: the table has %d for %x", p, beta, e.Lower, k)
			}
		}
		if got.zone&p.Empty() != 0 {
			wider++
		}
	}
	if wider < *solvertest.Rounds/20 {
		t.Errorf("only %d zones had an empty cell", wider)
	}
}

func TestMonotonicityByMinimax(t *testing.T) {
	random := rand.New(rand.NewPCG(*solvertest.Seed, 4))
	for range *solvertest.Rounds / 4 {
		p, truth := solvertest.Mixed(random, position.Towers, *solvertest.Empties+2), solvertest.Minimax{}
		margin := truth.Margin(p)
		if passed := -truth.Margin(p.Swap()); passed > margin {
			t.Fatalf("%v is worth %d, and %d after a pass", p, margin, passed)
		}
		for cell := range p.Empty().Cells() {
			if truth.Margin(p.WithPieces(p.Own()|cell.Bit(), p.Enemy())) < margin || truth.Margin(p.WithPieces(p.Own(), p.Enemy()|cell.Bit())) > margin {
				t.Fatalf("%v: a tower on %v harms its side", p, cell)
			}
		}
	}
}

func TestProvingAllocatesNothing(t *testing.T) {
	team, p := solvertest.NewTeam(t, 1<<18, 1), position.New(position.Towers)
	w := Take(team, p)
	// The count is the whole process's. A mean of equal runs rounds off the runtime's own few.
	allocations := testing.AllocsPerRun(20, func() {
		team.Clear()
		team.Begin(context.Background(), 5000)
		w.prove(NodeOf(p, 0), 0, 0)
	})
	if allocations != 0 || w.Nodes < 500 {
		t.Errorf("%v allocations in %d nodes", allocations, w.Nodes)
	}
}
