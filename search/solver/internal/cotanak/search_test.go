package cotanak

import (
	"context"
	"testing"

	"example.com/foothold/position"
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
