package search

import (
	"context"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.com/foothold/eval"
	"example.com/foothold/position"
	"example.com/foothold/search/book"
	"example.com/foothold/search/solver"
)

func TestUnprunedSearchEqualsMinimax(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := unfinished(t, 22)
		depth := rapid.IntRange(1, 4).Draw(t, "depth")
		multiPV := rapid.SampledFrom([]int{1, 3, MaxMultiPV}).Draw(t, "multiPV")
		if p.Empty().Count() <= depth {
			t.Skip("the solver takes over")
		}
		engine := newEngine(t, func(o *Options) { o.MultiPV = multiPV })
		engine.prepare(p)
		engine.workers[0].fullWidth = true
		checkRanking(t, p, think(t, engine, p, Limits{Depth: depth}), multiPV, func(move position.Move) int {
			return -minimax(p.Play(move), depth-1, engine.estimate, finalScore)
		})
	})
}

func TestProvenLinesEqualMinimax(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := unfinished(t, 8)
		multiPV := rapid.SampledFrom([]int{1, 3, MaxMultiPV}).Draw(t, "multiPV")
		threads := rapid.IntRange(1, 2).Draw(t, "threads")
		engine := newEngine(t, func(o *Options) { o.MultiPV, o.Threads = multiPV, threads })
		result := think(t, engine, p, Limits{Infinite: true})
		checkRanking(t, p, result, multiPV, func(move position.Move) int {
			return -minimax(p.Play(move), maxDepth, finalScore, finalScore)
		})
		if slices.ContainsFunc(result.Lines, func(l Line) bool { return !l.Proven }) {
			t.Fatalf("%v: not all proven: %+v", p, result.Lines)
		}
	})
}

func TestBestProvesTheKnownMargins(t *testing.T) {
	for _, game := range position.Games() {
		engine := newEngine(t, func(o *Options) { o.Hash = 8 })
		for i, entry := range vectors(t, game, "solve") {
			if entry.Position.Over() || entry.Position.Empty().Count() > 18 || i%3 != 0 {
				continue
			}
			margin, err := entry.Int("margin")
			if err != nil {
				t.Fatal(err)
			}
			best, _ := entry.Words("best")
			line := think(t, engine, entry.Position, Limits{Infinite: true}).Lines[0]
			if !line.Proven || line.Score != eval.Cell*margin || !slices.Contains(best, line.Moves[0].String()) {
				t.Errorf("%v: got %+v, want a proven %d by one of %v", entry.Position, line, margin, best)
			}
		}
	}
}

func TestAmongEqualMovesBestLeavesMostRoomToErr(t *testing.T) {
	exact := func(p position.Position) int { return minimax(p, maxDepth, finalScore, finalScore) }
	erring := func(p position.Position) float64 {
		replies, value, errors := p.Placements(), exact(p), 0
		for reply := range replies.Cells() {
			if -exact(p.Play(reply)) < value {
				errors++
			}
		}
		return float64(errors) / float64(max(1, replies.Count()))
	}
	var prospect func(p position.Position, horizon int) float64
	prospect = func(p position.Position, horizon int) float64 {
		if horizon == 0 || p.Placements() == 0 {
			return float64(-exact(p))
		}
		replies, sum := Hard.choices(p), 0.0
		for reply := range replies.Cells() {
			next := p.Play(reply)
			sure := exact(next)
			best := float64(sure)
			for move := range next.Placements().Cells() {
				if -exact(next.Play(move)) == sure {
					best = max(best, prospect(next.Play(move), horizon-1))
				}
			}
			sum += best
		}
		return sum / float64(replies.Count())
	}
	choices := 0
	for seed := range uint64(25) {
		p := playOut(position.New(position.Cotanak), 8, seed)
		room, value := map[position.Move]float64{}, exact(p)
		for _, move := range p.Moves() {
			if after := p.Play(move); -exact(after) == value {
				room[move] = erring(after) + prospect(after, trapHorizon)
			}
		}
		played := think(t, newEngine(t, nil), p, Limits{Infinite: true}).Move
		for move := range room {
			if room[move] > room[played] {
				t.Errorf("%v: played %v, but the room to err is %v", p, played, room)
			} else if room[move] < room[played] {
				choices++
			}
		}
	}
	if choices == 0 {
		t.Error("no position offered a choice")
	}
}

func TestSearchAllocatesNothingPerNode(t *testing.T) {
	for _, game := range position.Games() {
		p := position.New(game)
		b := newBudget(t.Context(), p, Limits{Infinite: true}, 0)
		defer b.close()
		engine := newEngine(t, nil)
		engine.prepare(p)
		best := engine.workers[0]
		best.meter = meter{budget: b}
		classic := classicSearch{meter: meter{budget: b}, Formula: Formula{definition: &definitions[Hard]}, root: p, lines: make([]variation, 5)}
		allocations := testing.AllocsPerRun(10, func() {
			engine.table.block.Clear()
			best.search(p, 8, 0, -infinity, infinity)
			classic.search(p, 4, -infinity, infinity)
		})
		if allocations != 0 || b.nodes.Load() < 500 {
			t.Errorf("%v: %v allocations in %d nodes", game, allocations, b.nodes.Load())
		}
	}
}

func TestTableKeepsWhatIsStored(t *testing.T) {
	table, err := newTable(1 << 10)
	if err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		key := rapid.Uint64().Draw(t, "key")
		score, depth := rapid.IntRange(-infinity, infinity).Draw(t, "score"), rapid.IntRange(1, maxDepth).Draw(t, "depth")
		move := position.Move(rapid.IntRange(0, int(position.NoMove)).Draw(t, "move"))
		kind := rapid.SampledFrom([]bound{atLeast, atMost, exactly}).Draw(t, "bound")
		table.age()
		table.store(key, score, move, depth, kind)
		if e := table.probe(key); e.score() != score || e.move() != move || e.depth() != depth || e.bound() != kind {
			t.Fatalf("got back %d, %v, depth %d, bound %d", e.score(), e.move(), e.depth(), e.bound())
		}
	})
}

func BenchmarkSearch(b *testing.B) {
	for _, game := range position.Games() {
		b.Run(game.String(), func(b *testing.B) {
			engine := newEngine(b, func(o *Options) { o.Hash = 16 })
			start, _ := position.Start(game, position.MaxSize)
			var nodes, seed uint64
			for b.Loop() {
				seed++
				nodes += engine.Search(b.Context(), playOut(start, 54, seed), Limits{Depth: 8}, nil).Nodes
			}
			b.ReportMetric(float64(nodes)/b.Elapsed().Seconds(), "nodes/s")
		})
	}
}

func TestTheBookIsReadOnlyWhereItMayBe(t *testing.T) {
	const nodes = 200 // far too few for a proof
	start := position.New(position.Cotanak)
	for name, test := range map[string]struct {
		adjust func(*Options)
		limits Limits
		proven bool
	}{
		"by default":  {nil, Limits{Nodes: nodes}, true},
		"least time":  {nil, Limits{MoveTime: -1}, true},
		"OwnBook off": {func(o *Options) { o.OwnBook = false }, Limits{Nodes: nodes}, false},
		"MultiPV":     {func(o *Options) { o.MultiPV = 2 }, Limits{Nodes: nodes}, false},
		"Level":       {func(o *Options) { o.Level = 9 }, Limits{Nodes: nodes}, false},
		"depth":       {nil, Limits{Depth: 40, Nodes: nodes}, false},
		"searchmoves": {nil, Limits{Moves: start.Placements(), Nodes: nodes}, false},
	} {
		if line := think(t, newEngine(t, test.adjust), start, test.limits).Lines[0]; line.Proven != test.proven || line.Proven && line.Score != 2*eval.Cell {
			t.Errorf("%s: got %+v", name, line)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if line := thinkWithin(ctx, t, newEngine(t, nil), start, Limits{Infinite: true}).Lines[0]; line.Proven {
		t.Errorf("infinite: got %+v", line)
	}
}

func TestBookMovesKeepTheMargin(t *testing.T) {
	engine := newEngine(t, nil)
	for seed := range uint64(40) {
		p := playOut(position.New(position.Cotanak), 34-int(seed%book.Plies), seed)
		margin, best, _ := book.Lookup(p)
		if result := think(t, engine, p, Limits{Nodes: 2000}); !best.Has(result.Move) || result.Lines[0].Score != eval.Cell*margin {
			t.Errorf("%v: got %+v, want a margin of %d", p, result.Lines[0], margin)
		}
	}
}

func TestHardPositionsPastTheOpeningAreKnownAtOnce(t *testing.T) {
	engine := newEngine(t, nil)
	for _, fen := range []string{"rrrr2/rrr3/r5/4bb/4bb/3bbb b", "rrr3/rr4/rr4/r4b/3bbb/3bbb b", "rrrr2/rr4/r5/r3bb/4bb/3bbb b"} {
		p, err := position.ParseFEN(position.Cotanak, fen)
		if err != nil {
			t.Fatal(err)
		}
		result := think(t, engine, p, Limits{Nodes: 2000})
		after := engine.Solve(t.Context(), p.Play(result.Move), solver.Request{})
		if line := result.Lines[0]; !line.Proven || line.Score != 0 || after.Lower != 0 {
			t.Errorf("%s is a draw: got %+v, which leaves the opponent %d", fen, line, after.Lower)
		}
	}
}

func TestEachLevelBeatsOneFarBelowIt(t *testing.T) {
	for _, game := range position.Games() {
		for _, level := range []int{1, 4} {
			weak, strong := newEngine(t, func(o *Options) { o.Level = level }), newEngine(t, func(o *Options) { o.Level = level + 3 })
			lead := 0
			for round := range 12 {
				p, side := position.New(game), position.Side(round%2)
				for !p.Over() {
					p = p.Play(think(t, map[bool]*Engine{true: strong, false: weak}[p.Turn() == side], p, Limits{Nodes: 1e9}).Move)
				}
				lead += p.MarginOf(side)
			}
			if lead <= 0 {
				t.Errorf("%v: level %d leads level %d by %d cells", game, level+3, level, lead)
			}
		}
	}
}

func TestEasyProofsAreFoundOnNearlyEmptyBoards(t *testing.T) {
	for game, fen := range map[position.Game]string{position.Cotanak: "8/8/8/rrrrrrrr/bbbbbbbb/8/8/8 r", position.Towers: "r7/8/8/8/8/8/8/8 r"} {
		p, err := position.ParseFEN(game, fen)
		if err != nil {
			t.Fatal(err)
		}
		if line := think(t, newEngine(t, nil), p, Limits{Nodes: 50_000}).Lines[0]; !line.Proven {
			t.Errorf("%s: got %+v", fen, line)
		}
	}
}

// Nothing else would notice a change to the cells' states that left the weights as they were.
func TestTheNetworkKnowsCotanaksMarginsBetterThanTheFormula(t *testing.T) {
	engine := newEngine(t, nil)
	var learned, written int
	for seed := range uint64(90) {
		start, _ := position.Start(position.Cotanak, 6+int(seed/30))
		p := playOut(start, 20, seed)
		score := eval.Cell * engine.Solve(t.Context(), p, solver.Request{}).Lower
		a, b := engine.estimate(p)-score, eval.Estimate(p)-score
		learned, written = learned+a*a, written+b*b
	}
	if 2*learned >= written {
		t.Errorf("the squared errors are %d for the network and %d for the formula", learned, written)
	}
}
