package cotanak

import (
	"context"
	"testing"

	"example.com/foothold/position"
	"example.com/foothold/search/solver/internal/solvertest"
)

func TestProvingAllocatesNothing(t *testing.T) {
	team, p := solvertest.NewTeam(t, 1<<18, 1), position.New(position.Cotanak)
	w := Take(team, p)
	// The count is the whole process's. A mean of equal runs rounds off the runtime's own few.
	allocations := testing.AllocsPerRun(20, func() {
		team.Clear()
		team.Begin(context.Background(), 5000)
		w.Prove(NodeOf(p), 0)
	})
	if allocations != 0 || w.Nodes < 500 {
		t.Errorf("%v allocations in %d nodes", allocations, w.Nodes)
	}
}
