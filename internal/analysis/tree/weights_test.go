package tree

import (
	"testing"

	"pgregory.net/rapid"

	"example.com/foothold/eval"
	"example.com/foothold/position"
)

func TestTermsAddUpToEachValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, settings := drawCase(t)
		w, _ := settings.Terms()
		moves := must(BreakDown(t.Context(), p, settings, 1<<30))
		if want := must(Search(t.Context(), p, settings, Drawing{})).Value; moves[0].Value != want {
			t.Fatalf("%v: the best move has %d, but the tree %d", p, moves[0].Value, want)
		}
		for i, b := range moves {
			if lead := b.Leads; i > 0 && b.Value > moves[i-1].Value || len(moves) != len(p.Moves()) ||
				lead != nil && b.Value != w.Territory*lead.Territory+w.Mobility*lead.Mobility+w.Connectivity*lead.Connectivity+w.Expansion*lead.Expansion {
				t.Fatalf("%v with %+v: got %+v, leads %+v", p, w, b, lead)
			}
		}
	})
}

func TestHardsWeightsComeOutEvenAndTheirOppositeLoses(t *testing.T) {
	for _, game := range position.Games() {
		total, seen := 0, map[[2]int]bool{}
		for pair := range uint64(5) {
			even := must(PlayPair(t.Context(), position.New(game), eval.DefaultWeights(), pair))
			if seen[even] = true; even[0] != -even[1] {
				t.Errorf("%v, pair %d: Hard's weights scored %v", game, pair, even)
			}
			poor := must(PlayPair(t.Context(), position.New(game), eval.Weights{Territory: -10, Mobility: -3}, pair))
			total += poor[0] + poor[1]
		}
		if total >= 0 || len(seen) == 1 {
			t.Errorf("%v: the opposite weights scored %d, and the even pairs %v", game, total, seen)
		}
	}
}
