package search

import (
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/foothold/eval"
	"example.com/foothold/position"
)

func TestClassicStrategiesPlayTheKnownMoves(t *testing.T) {
	for _, game := range position.Games() {
		for _, entry := range vectors(t, game, "strategies") {
			opinions := newEngine(t, nil).Opinions(entry.Position)
			for _, field := range entry.Fields {
				strategy, err := ParseStrategy(field.Name)
				if err != nil {
					t.Fatal(err)
				}
				if got, want := position.JoinMoves(opinions[strategy].Moves), strings.Join(field.Words, " "); got != want {
					t.Errorf("%v: %v may play %s, want %s", entry.Position, strategy, got, want)
				}
				engine := newEngine(t, func(o *Options) { o.Strategy = strategy })
				if move := think(t, engine, entry.Position, Limits{MoveTime: -1}).Move; !slices.Contains(field.Words, move.String()) {
					t.Errorf("%v: %v played %v, want one of %v", entry.Position, strategy, move, field.Words)
				}
			}
		}
	}
}

func TestTiesAreBrokenUniformly(t *testing.T) {
	const triesPerMove = 200
	p := position.New(position.Towers)
	for _, strategy := range Strategies()[Easy:MCTS] {
		engine := newEngine(t, func(o *Options) { o.Strategy = strategy })
		choices := engine.Opinions(p)[strategy].Moves
		played := map[position.Move]int{}
		for range triesPerMove * len(choices) {
			played[think(t, engine, p, Limits{}).Move]++
		}
		for _, move := range choices {
			if played[move] < triesPerMove*3/4 || len(played) != len(choices) {
				t.Errorf("%v played %v, want about %d of each of %v", strategy, played, triesPerMove, choices)
			}
		}
	}
}

func TestClassicDrawsFromAllFourTowersStrategies(t *testing.T) {
	p, err := position.ParseFEN(position.Towers, "r3r2g/3r4/2rrr3/g7/1g6/2g5/1g6/g6r g")
	if err != nil {
		t.Fatal(err)
	}
	engine := newEngine(t, func(o *Options) { o.Strategy = Classic })
	played := map[string]int{}
	for range 800 {
		played[think(t, engine, p, Limits{}).Move.String()]++
	}
	// Grabber and maximalist play f2, limiter g7, and globalist g5.
	if len(played) != 3 || played["f2"] < 340 || played["g7"] < 150 || played["g5"] < 150 {
		t.Errorf("played %v, want about 400 f2, 200 g7 and 200 g5", played)
	}
}

func TestClassicSearchEqualsMinimax(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := unfinished(t, 24)
		strategy := rapid.SampledFrom(append([]Strategy{Hard, Weighted}, towersStrategies...)).Draw(t, "strategy")
		weight := rapid.IntRange(-eval.MaxWeight, eval.MaxWeight)
		w := eval.Weights{Territory: weight.Draw(t, "t"), Mobility: weight.Draw(t, "m"), Connectivity: weight.Draw(t, "c"), Expansion: weight.Draw(t, "e")}
		formulas := map[Strategy]func(position.Position) int{
			Hard: eval.Hard, Grabber: eval.Grabber, Limiter: eval.Limiter, Maximalist: eval.Maximalist, Globalist: eval.Globalist,
			Weighted: func(p position.Position) int {
				own, other := eval.TermsOf(p, p.Turn()), eval.TermsOf(p, p.Turn().Other())
				return w.Territory*(own.Territory-other.Territory) + w.Mobility*(own.Mobility-other.Mobility) +
					w.Connectivity*(own.Connectivity-other.Connectivity) + w.Expansion*(own.Expansion-other.Expansion)
			},
		}
		depth := rapid.IntRange(1, 4).Draw(t, "depth")
		multiPV := rapid.SampledFrom([]int{1, 3, MaxMultiPV}).Draw(t, "multiPV")
		leaf := func(leaf position.Position) int {
			switch {
			case leaf.Over() && (strategy == Hard || strategy == Weighted || depth > 1):
				return eval.Finished(leaf)
			case leaf.Turn() == p.Turn():
				return formulas[strategy](leaf)
			}
			return -formulas[strategy](leaf.Swap())
		}
		engine := newEngine(t, func(o *Options) { o.Strategy, o.MultiPV, o.Weights = strategy, multiPV, w })
		checkRanking(t, p, think(t, engine, p, Limits{Depth: depth}), multiPV, func(move position.Move) int {
			return -minimax(p.Play(move), depth-1, leaf, eval.Finished)
		})
	})
}

func TestWeightedIsHardAtItsDefaults(t *testing.T) {
	for _, game := range position.Games() {
		hard := newEngine(t, func(o *Options) { o.Strategy, o.Seed = Hard, 7 })
		weighted := newEngine(t, func(o *Options) { o.Strategy, o.Seed = Weighted, 7 })
		for p := position.New(game); !p.Over(); {
			want, got := think(t, hard, p, Limits{}), think(t, weighted, p, Limits{})
			if got.Move != want.Move || got.Lines[0].Score != want.Lines[0].Score || got.Nodes != want.Nodes {
				t.Fatalf("%v: got %+v, want %+v", p, got, want)
			}
			p = p.Play(want.Move)
		}
	}
}

func TestStrategiesKeepTheirNumbers(t *testing.T) {
	for number, name := range strings.Fields("best easy medium hard grabber limiter maximalist globalist classic weighted") {
		if strategy, err := ParseStrategy(name); err != nil || int(strategy) != number {
			t.Errorf("%s is number %d (%v), want %d", name, strategy, err, number)
		}
	}
	if _, err := Strategy(200).Formula(eval.Weights{}); err == nil || Strategy(200).String() != "Strategy(200)" {
		t.Errorf("strategy 200 is %v, with the error %v", Strategy(200), err)
	}
}

func TestNoMoreThreadsSearchThanThereAreCores(t *testing.T) {
	engine := newEngine(t, func(o *Options) { o.Threads = MaxThreads })
	think(t, engine, position.New(position.Towers), Limits{Depth: 2})
	if len(engine.workers) > runtime.NumCPU() || engine.Options().Threads != MaxThreads {
		t.Errorf("%d threads search on %d cores, and the option is %d", len(engine.workers), runtime.NumCPU(), engine.Options().Threads)
	}
}

// checkRanking checks that a result holds the best moves, in order, each with its true score.
func checkRanking(t *rapid.T, p position.Position, result Result, multiPV int, scoreOf func(position.Move) int) {
	scores, ranked := map[position.Move]int{}, []int{}
	for _, move := range p.Moves() {
		scores[move] = scoreOf(move)
		ranked = append(ranked, scores[move])
	}
	slices.SortFunc(ranked, func(a, b int) int { return b - a })
	if len(result.Lines) != min(multiPV, len(ranked)) {
		t.Fatalf("%v: %d lines for %d moves", p, len(result.Lines), len(ranked))
	}
	for i, line := range result.Lines {
		if want, fresh := scores[line.Moves[0]]; !fresh || line.Score != want || want != ranked[i] {
			t.Fatalf("%v: line %d is %+v, want scores %v from %v", p, i+1, line, ranked, scores)
		}
		delete(scores, line.Moves[0])
	}
}

func TestClassicStrategiesAllocateNoTable(t *testing.T) {
	for _, strategy := range Strategies()[Easy:MCTS] {
		engine := newEngine(t, func(o *Options) { o.Strategy = strategy })
		think(t, engine, position.New(position.Towers), Limits{Depth: 3})
		if engine.table != nil || engine.solver != nil {
			t.Errorf("%v allocated a table", strategy)
		}
	}
}
