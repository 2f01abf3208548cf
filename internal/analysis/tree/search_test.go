package tree

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"example.com/foothold/eval"
	"example.com/foothold/internal/format/epd"
	"example.com/foothold/position"
	"example.com/foothold/search"
)

var whole = Drawing{Depth: MaxDepth, Nodes: 1 << 20}

func hard(depth int) Settings { return Settings{Strategy: search.Hard, Depth: depth} }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func settingsOf(entry epd.Entry) Settings {
	name, _ := entry.Words("strategy")
	settings := Settings{Strategy: must(search.ParseStrategy(name[0])), Depth: must(entry.Int("depth"))}
	if words, ok := entry.Words("weights"); ok {
		w := &settings.Weights
		for i, weight := range []*int{&w.Territory, &w.Mobility, &w.Connectivity, &w.Expansion} {
			*weight = must(strconv.Atoi(words[i]))
		}
	}
	return settings
}

func (n *Node) walk(ply int, visit func(n *Node, ply int)) {
	visit(n, ply)
	for _, child := range n.Children {
		child.walk(ply+1, visit)
	}
}

func TestKnownValuesAndCounts(t *testing.T) {
	for _, game := range position.Games() {
		for _, entry := range must(epd.ReadFile("../../../testdata/vectors/"+game.String()+"-tree.epd", &game)) {
			settings := settingsOf(entry)
			for field, noPruning := range map[string]bool{"minimax": true, "alphabeta": false} {
				settings.NoPruning = noPruning
				got := must(Search(t.Context(), entry.Position, settings, whole))
				value, nodes := must(entry.Int("value")), must(entry.Int(field))
				if got.Value != value || int(got.Nodes) != nodes || int(got.Last().Tree.drawn()) != nodes {
					t.Errorf("%v by %s: value %d in %d nodes, want %d in %d", entry.Position, field, got.Value, got.Nodes, value, nodes)
				}
			}
		}
	}
}

func drawCase(t *rapid.T) (position.Position, Settings) {
	p := must(position.Start(rapid.SampledFrom(position.Games()).Draw(t, "game"), rapid.IntRange(4, 5).Draw(t, "size")))
	for plies := rapid.IntRange(0, 24).Draw(t, "plies"); plies > 0; plies-- {
		if next := p.Play(rapid.SampledFrom(p.Moves()).Draw(t, "move")); !next.Over() {
			p = next
		}
	}
	weight := rapid.IntRange(-eval.MaxWeight, eval.MaxWeight)
	strategies := slices.DeleteFunc(search.Strategies(), func(s search.Strategy) bool { return !s.HasFormula() })
	return p, Settings{
		Strategy: rapid.SampledFrom(strategies).Draw(t, "strategy"),
		Weights:  eval.Weights{Territory: weight.Draw(t, "t"), Mobility: weight.Draw(t, "m"), Connectivity: weight.Draw(t, "c"), Expansion: weight.Draw(t, "e")},
		Depth:    rapid.IntRange(1, 5).Draw(t, "depth"),
		Method:   Method{rapid.Bool().Draw(t, "noPruning"), rapid.SampledFrom(Orders()).Draw(t, "order"), rapid.Bool().Draw(t, "deepening"), rapid.Bool().Draw(t, "table")},
	}
}

func TestEveryMethodAgreesWithTheEngine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, settings := drawCase(t)
		options := search.DefaultOptions()
		options.Strategy, options.Weights, options.MultiPV = settings.Strategy, settings.Weights, search.MaxMultiPV
		lines := must(search.New(options)).Search(t.Context(), p, search.Limits{Depth: settings.Depth}, nil).Lines
		want := map[position.Move]int{}
		for _, line := range lines {
			want[line.Moves[0]] = line.Score
		}
		if got := must(Search(t.Context(), p, settings, Drawing{})); got.Value != lines[0].Score || want[got.Move] != got.Value {
			t.Fatalf("%v: got %v for %d, but the engine has %v", p, got.Move, got.Value, want)
		}
		formula := must(settings.formula())
		for i, got := range must(valuesWithin(t.Context(), p, settings, 1<<40)) {
			end := p
			for _, move := range got.Line {
				end = end.Play(move)
			}
			if got.Move != p.Moves()[i] || got.Value != want[got.Move] || formula.Leaf(end, p.Turn(), settings.Depth) != got.Value {
				t.Fatalf("%v: got %+v, but the engine has %v", p, got, want)
			}
		}
	})
}

func TestBoundsHoldOfTheMinimaxValue(t *testing.T) {
	var check func(t *rapid.T, pruned, full *Node)
	check = func(t *rapid.T, pruned, full *Node) {
		holds := map[Bound]bool{Exact: full.Value == pruned.Value, Lower: full.Value >= pruned.Value, Upper: full.Value <= pruned.Value}
		inWindow := pruned.Alpha < Limit(pruned.Value) && Limit(pruned.Value) < pruned.Beta
		complete := pruned.Hit || len(pruned.Children)+len(pruned.Cut) == len(full.Children)
		if !holds[pruned.Bound] || inWindow && pruned.Bound != Exact || !complete {
			t.Fatalf("got %+v, but minimax has %+v", pruned, full)
		}
		for _, child := range pruned.Children {
			check(t, child, full.Children[slices.IndexFunc(full.Children, func(n *Node) bool { return n.Move == child.Move })])
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		p, settings := drawCase(t)
		pruned := must(Search(t.Context(), p, settings, whole)).Last().Tree
		settings.Method = Method{NoPruning: true}
		check(t, pruned, must(Search(t.Context(), p, settings, whole)).Last().Tree)
	})
}

func TestOrdersGoByTheMoversOwnView(t *testing.T) {
	p := must(position.ParseFEN(position.Cotanak, "rrr3/2r3/6/5b/5b/4bb r"))
	formula := must(search.Hard.Formula(eval.Weights{}))
	for order, sign := range map[Order]int{BestFirst: -1, WorstFirst: 1} {
		settings := hard(2)
		settings.Method = Method{NoPruning: true, Order: order}
		must(Search(t.Context(), p, settings, whole)).Last().Tree.walk(0, func(n *Node, _ int) {
			mover := must(position.ParseFEN(p.Game(), n.FEN)).Turn()
			var keys []int
			for _, child := range n.Children {
				keys = append(keys, sign*formula.Score(must(position.ParseFEN(p.Game(), child.FEN)), mover))
			}
			if !slices.IsSorted(keys) {
				t.Errorf("%v first: %s tried its moves in the order %v", order, n.FEN, keys)
			}
		})
	}
}

func TestDeepeningCountsEveryIterationAndTriesTheLastLineFirst(t *testing.T) {
	p, settings := position.New(position.Towers), hard(3)
	settings.Deepening = true
	result, total := must(Search(t.Context(), p, settings, whole)), uint64(0)
	for _, iteration := range result.Iterations {
		total += iteration.Tree.Nodes
	}
	settings.Depth = 2
	line, first := must(Search(t.Context(), p, settings, whole)).Line, result.Last().Tree.Children[0]
	if len(result.Iterations) != 3 || total != result.Nodes || first.Move+" "+first.Children[0].Move != position.JoinMoves(line) {
		t.Errorf("%d iterations of %d nodes in all, counted as %d; the last began with %s after the line %v", len(result.Iterations), total, result.Nodes, first.Move, line)
	}
}

func TestALargeTreeIsCountedWholeAndDrawnToWholePlies(t *testing.T) {
	p := position.New(position.Towers)
	full := must(Search(t.Context(), p, hard(4), whole))
	got := must(Search(t.Context(), p, hard(4), Drawing{Depth: 4, Nodes: 200}))
	atPly := make([]int, 5)
	full.Last().Tree.walk(0, func(_ *Node, ply int) { atPly[ply]++ })
	want := atPly[0] + atPly[1] + atPly[2]
	if last := got.Last(); got.Nodes != full.Nodes || last.DrawnDepth != 2 || int(last.Tree.drawn()) != want || want+atPly[3] <= 200 {
		t.Errorf("drew %d of %d nodes to depth %d; the plies have %v", int(last.Tree.drawn()), got.Nodes, last.DrawnDepth, atPly)
	}
}

func TestASearchCanBeEnded(t *testing.T) {
	p := position.New(position.Towers)
	if _, err := SearchWithin(t.Context(), p, hard(30), Drawing{}, 5000); !errors.Is(err, ErrTooLarge) {
		t.Errorf("past its limit: got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Search(ctx, p, hard(30), Drawing{}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: got %v", err)
	}
}
