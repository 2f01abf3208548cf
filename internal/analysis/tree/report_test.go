package tree

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/foothold/eval"
	"example.com/foothold/internal/dev/golden"
	"example.com/foothold/position"
	"example.com/foothold/search"
)

func TestCountsAreThoseOfTheSearches(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, settings := drawCase(t)
		settings.Depth = rapid.IntRange(0, 4).Draw(t, "depth")
		limit, found := rapid.Uint64Range(1, 2000).Draw(t, "limit"), 0
		want := must(Search(t.Context(), p, settings, Drawing{})).Nodes
		for _, count := range must(Counts(t.Context(), p, settings, limit)) {
			if !count.Is(settings.Method) {
				continue
			}
			if found++; count.More && (count.Nodes > want || want <= limit) || !count.More && count.Nodes != want {
				t.Fatalf("%v: got %+v, want %d", p, count, want)
			}
		}
		if found != 1 {
			t.Fatalf("%d counts are for %+v", found, settings.Method)
		}
	})
}

func TestReports(t *testing.T) {
	weighted := Settings{Strategy: search.Weighted, Weights: eval.Weights{Territory: 5, Expansion: 2}, Depth: 4, Method: Method{true, BestFirst, true, false}}
	withTable := Settings{Strategy: search.Hard, Depth: 4, Method: Method{Table: true}}
	for name, test := range map[string]struct {
		fen      string
		settings Settings
		drawing  Drawing
	}{
		"cuts":     {"rr2/4/4/3b b", hard(3), whole},
		"partial":  {"r3/4/4/3b r", weighted, Drawing{Depth: 4, Nodes: 8}},
		"table":    {"r3/4/4/3b r", withTable, whole},
		"pass":     {"rrr1/rrrr/bbrr/bbbr b", hard(3), whole},
		"finished": {"rrrr/rrrr/bbrr/bbbr b", hard(2), whole},
	} {
		p := must(position.ParseFEN(position.Cotanak, test.fen))
		report := Report{p, test.settings, must(Search(t.Context(), p, test.settings, test.drawing))}
		var out strings.Builder
		if err := report.WriteText(t.Context(), &out); err != nil {
			t.Fatal(err)
		}
		report.WriteDot(&out)
		if err := report.WriteJSON(t.Context(), &out); err != nil {
			t.Fatal(err)
		}
		golden.Check(t, "testdata/"+name+".txt", out.String())
	}
}
