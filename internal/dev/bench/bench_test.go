package bench

import (
	"fmt"
	"strings"
	"testing"

	"example.com/foothold/internal/dev/golden"
	"example.com/foothold/position"
	"example.com/foothold/search"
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
