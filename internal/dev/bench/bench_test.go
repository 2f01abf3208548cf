package bench

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/foothold/internal/dev/golden"
	"example.com/foothold/position"
	"example.com/foothold/search"
	"example.com/foothold/search/solver"
)

// A change that is meant to alter the search renews the counts: go test ./internal/dev/bench -update
func TestTheNodeCountIsPinned(t *testing.T) {
	var text strings.Builder
	var total uint64
	err := Run(t.Context(), 0, func(p position.Position, result search.Result) {
		total += result.Nodes
		fmt.Fprintf(&text, "%-7v %10d  %v\n", p.Game(), result.Nodes, p)
	})
	if err != nil {
		t.Fatal(err)
	}
	golden.Check(t, "testdata/nodes.txt", fmt.Sprintf("%sNodes searched: %d\n", &text, total))
}

// Each target must prove by the same steps, or the shards of a proof would not fit together.
func TestTheSolversNodeCountIsPinned(t *testing.T) {
	s, err := solver.New(16, 1)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	var text strings.Builder
	solve := func(p position.Position, request solver.Request) {
		s.Clear()
		r := s.Solve(t.Context(), p, request)
		fmt.Fprintf(&text, "%-7v %8d  %3d to %3d  %v  %v\n", p.Game(), r.Nodes, r.Lower, r.Upper, r.Move, p)
	}
	random, empties := rand.New(rand.NewPCG(1, 1)), map[position.Game]int{position.Cotanak: 26, position.Towers: 36}
	for _, game := range position.Games() {
		for size := position.MinSize; size <= position.MaxSize; size++ {
			p, _ := position.Start(game, size)
			for !p.Over() && p.Empty().Count() > empties[game] {
				p = p.Play(p.Placements().Random(random))
			}
			solve(p, solver.Request{})
		}
	}
	// Only a proof as large as this samples lines, which takes floating point.
	solve(position.New(position.Towers), solver.Request{AtLeast: new(1)})
	golden.Check(t, "testdata/solver.txt", text.String())
}
