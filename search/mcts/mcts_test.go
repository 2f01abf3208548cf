package mcts

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/foothold/position"
)

func parse(t *testing.T, fen string) position.Position {
	t.Helper()
	game, _ := position.GameOfFEN(fen)
	p, err := position.ParseFEN(game, fen)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func begin(p position.Position, c float64, seed uint64, playouts int) *Tree {
	return New(p, c, rand.New(rand.NewPCG(seed, 0)), make([]Node, playouts*mostMoves+LeastRoom))
}

// textbook is the definition, kept by the moves from the root. It foretells nothing, but checks each playout.
type textbook struct {
	c              float64
	visits, reward map[string]float64
}

func (b textbook) bound(parent string, move position.Move) float64 {
	child := parent + " " + move.String()
	return b.reward[child]/b.visits[child] + b.c*math.Sqrt(math.Log(b.visits[parent])/b.visits[child])
}

func (b textbook) follow(t *testing.T, p position.Position, path []*Node, rollout []position.Move) {
	t.Helper()
	names, movers, expanded := []string{""}, []position.Side{p.Turn().Other()}, false
	for _, node := range path[1:] {
		parent := names[len(names)-1]
		isUntried := func(move position.Move) bool { return b.visits[parent+" "+move.String()] == 0 }
		isBetter := func(move position.Move) bool { return b.bound(parent, move) > b.bound(parent, node.move)+1e-12 }
		switch {
		case expanded || !p.IsLegal(node.move):
			t.Fatalf("after%s it goes on to %v", parent, node.move)
		case isUntried(node.move):
			expanded = true
		case slices.ContainsFunc(p.Moves(), isUntried) || slices.ContainsFunc(p.Moves(), isBetter):
			t.Fatalf("after%s it selects %v, but another move is untried or more urgent", parent, node.move)
		}
		names, movers = append(names, parent+" "+node.move.String()), append(movers, p.Turn())
		p = p.Play(node.move)
	}
	if !expanded && !p.Over() {
		t.Fatalf("it does not expand%s", names[len(names)-1])
	}
	for _, move := range rollout {
		if !p.IsLegal(move) {
			t.Fatal(p.Check(move))
		}
		p = p.Play(move)
	}
	for i, name := range names {
		b.visits[name]++
		b.reward[name] += float64(1+max(-1, min(p.MarginOf(movers[i]), 1))) / 2
		if !p.Over() || path[i].visits != b.visits[name] || path[i].reward != b.reward[name] {
			t.Fatalf("at %s, the node after%s has %+v, want %v/%v", p.FEN(), name, *path[i], b.reward[name], b.visits[name])
		}
	}
}

func TestEveryPlayoutFollowsTheDefinition(t *testing.T) {
	const playouts = 1500
	for _, fen := range []string{
		"r3/4/4/3b r", "r2g/4/4/g2r r", "r6g/8/8/8/8/8/8/g6r r", "rrr1/rrrr/bbrr/bbbr b", "4/rrrr/bbbb/bbb1 b",
	} {
		for _, c := range []float64{0, 1.41, 10} {
			p := parse(t, fen)
			tree, book := begin(p, c, 1, playouts), textbook{c, map[string]float64{}, map[string]float64{}}
			for range playouts {
				tree.Playout()
				path, rollout := tree.Latest()
				book.follow(t, p, path, rollout)
			}
		}
	}
}

func TestChanceIsEven(t *testing.T) {
	const searches = 3000
	// Red has three cells left, and wins whatever it does.
	p := parse(t, "r1r1/rrrr/r1rr/rrrb r")
	counts := map[string]map[int]int{"expanded": {}, "simulated": {}, "selected": {}, "played": {}}
	for seed := range uint64(searches) {
		tree := begin(p, 1, seed, 4)
		tree.simulate(p)
		counts["simulated"][int(tree.rollout[0])]++
		for range 3 {
			tree.Playout()
		}
		counts["expanded"][int(tree.Children(tree.Root())[0].move)]++
		counts["played"][int(tree.Ranked(tree.Root())[0].move)]++
		tree.Playout()
		counts["selected"][slices.IndexFunc(tree.Children(tree.Root()), func(n Node) bool { return n.visits == 2 })]++
	}
	for choice, byOutcome := range counts {
		for _, count := range byOutcome {
			if len(byOutcome) != 3 || math.Abs(float64(count)-searches/3) > 120 {
				t.Errorf("%s: %v, want three outcomes about equally often", choice, byOutcome)
			}
		}
	}
}

func TestAFullTreeStopsGrowingAndPlaysOn(t *testing.T) {
	p := position.New(position.Towers)
	tree := begin(p, 1.41, 1, 3)
	const playouts, room = 2000, 3*mostMoves + LeastRoom
	for range playouts {
		tree.Playout()
	}
	var visits int64
	for _, child := range tree.Children(tree.Root()) {
		visits += child.Visits()
	}
	if visits != playouts || tree.Size() > room {
		t.Errorf("%d visits in %d nodes, want %d in at most %d", visits, tree.Size(), playouts, room)
	}
}

func TestAPlayoutAllocatesNothing(t *testing.T) {
	const runs, playouts = 10, 200
	for _, game := range position.Games() {
		tree := begin(position.New(game), 1.41, 1, 2*runs*playouts)
		// The count is the whole process's. A mean of equal runs rounds off the runtime's own few.
		allocations := testing.AllocsPerRun(runs, func() {
			for range playouts {
				tree.Playout()
			}
		})
		if allocations != 0 {
			t.Errorf("%v: %v allocations", game, allocations)
		}
	}
}
