package tree

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/foothold/position"
	"example.com/foothold/search"
)

// negamax is the table as a student would write it, to hold the counts to.
type negamax struct {
	formula     search.Formula
	side        position.Side
	depth       int
	table       map[string][2]int // the least and the most that the value can be
	nodes, hits uint64
}

func (n *negamax) search(p position.Position, depth, alpha, beta int) int {
	const infinity = int(Infinity)
	n.nodes++
	if depth == 0 || p.Over() {
		if p.Turn() != n.side {
			return -n.formula.Leaf(p, n.side, n.depth)
		}
		return n.formula.Leaf(p, n.side, n.depth)
	}
	key := fmt.Sprint(p.FEN(), depth)
	switch known, ok := n.table[key]; {
	case ok && (known[0] >= beta || known[0] == known[1]):
		n.hits++
		return known[0]
	case ok && known[1] <= alpha:
		n.hits++
		return known[1]
	}
	best := -infinity
	for _, move := range p.Moves() {
		if best < beta {
			best = max(best, -n.search(p.Play(move), depth-1, -beta, -max(alpha, best)))
		}
	}
	switch {
	case best <= alpha:
		n.table[key] = [2]int{-infinity, best}
	case best >= beta:
		n.table[key] = [2]int{best, infinity}
	default:
		n.table[key] = [2]int{best, best}
	}
	return best
}

func TestTheTableCountsAsTheTextbookDoes(t *testing.T) {
	var hits uint64
	rapid.Check(t, func(t *rapid.T) {
		p, settings := drawCase(t)
		settings.Method, settings.Depth = Method{Table: true}, rapid.IntRange(4, 7).Draw(t, "depth")
		want := negamax{formula: must(settings.formula()), side: p.Turn(), depth: settings.Depth, table: map[string][2]int{}}
		value := want.search(p, settings.Depth, -int(Infinity), int(Infinity))
		got := must(Search(t.Context(), p, settings, Drawing{}))
		if got.Value != value || got.Nodes != want.nodes || got.Hits != want.hits {
			t.Fatalf("%v: got %+v, want %d in %d nodes with %d hits", p, got, value, want.nodes, want.hits)
		}
		hits += got.Hits
	})
	if hits == 0 {
		t.Error("no search had a hit")
	}
}

func TestTheTableKeepsTheLineAndNamesEachHitsSource(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, settings := drawCase(t)
		settings.Table = false
		plain := must(Search(t.Context(), p, settings, Drawing{}))
		settings.Table = true
		got := must(Search(t.Context(), p, settings, whole))
		if got.Value != plain.Value || !slices.Equal(got.Line, plain.Line) {
			t.Fatalf("%v: got %d by %v, want %d by %v", p, got.Value, got.Line, plain.Value, plain.Line)
		}
		got.Last().Tree.walk(0, func(n *Node, ply int) {
			if n.Hit && (len(n.From) != ply || must(p.PlayText(n.From...)).FEN() != n.FEN || n.Nodes != 1) {
				t.Fatalf("%v: %s does not lead to the hit %+v", p, strings.Join(n.From, " "), n)
			}
		})
	})
}
