package search

import (
	"context"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"example.com/foothold/eval"
	"example.com/foothold/eval/network"
	"example.com/foothold/position"
)

var ignoreTime = cmpopts.IgnoreFields(Result{}, "Elapsed")

func TestEveryLimitGivesALegalMove(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := unfinished(t, 60)
		engine := newEngine(t, func(o *Options) {
			o.Strategy = rapid.SampledFrom(append(Strategies(), Best, Best, Best, Best)).Draw(t, "strategy")
			o.Level = rapid.SampledFrom([]int{MaxLevel, MaxLevel, 1, 5, 9}).Draw(t, "level")
			o.MultiPV = rapid.SampledFrom([]int{1, 2, MaxMultiPV}).Draw(t, "multiPV")
			o.Threads = rapid.IntRange(1, 3).Draw(t, "threads")
		})
		limits := rapid.SampledFrom([]Limits{
			{Depth: -1}, {Nodes: -1}, {MoveTime: -1}, {Clock: &Clock{}}, {Clock: &Clock{Remaining: -time.Hour, Increment: time.Hour}},
			{Nodes: 100}, {Nodes: 700}, {Nodes: 6000, Depth: math.MaxInt}, {MoveTime: time.Millisecond},
			{Depth: 2, MoveTime: math.MaxInt64, Clock: &Clock{math.MaxInt64, math.MaxInt64, math.MaxInt}},
		}).Draw(t, "limits")
		if engine.Options().Strategy == MCTS && limits.Depth == 2 {
			limits.Nodes = 100 // It ignores the depth, which alone ends that search.
		}
		limits.Moves = position.Bitboard(rapid.Uint64().Draw(t, "moves"))
		result := think(t, engine, p, limits)
		allowed := limits.Moves & p.Placements()
		for _, line := range result.Lines {
			if allowed != 0 && !allowed.Has(line.Moves[0]) {
				t.Fatalf("%v: %v is not among the moves allowed", p, line.Moves[0])
			}
		}
	})
}

func TestAFinishedGameHasNoMove(t *testing.T) {
	p := position.New(position.Towers)
	p = p.WithPieces(p.Board(), 0)
	if result := newEngine(t, nil).Search(t.Context(), p, Limits{}, nil); result.Move != position.NoMove || result.Lines != nil {
		t.Errorf("got %+v", result)
	}
}

func TestACancelledSearchStillMoves(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, strategy := range Strategies() {
		engine := newEngine(t, func(o *Options) { o.Strategy = strategy })
		if result := thinkWithin(ctx, t, engine, position.New(position.Towers), Limits{Depth: 30}); result.Depth != 1 {
			t.Errorf("%v reached depth %d", strategy, result.Depth)
		}
	}
}

func TestDepthLimitLooksNoFurther(t *testing.T) {
	for _, game := range position.Games() {
		for _, empty := range []int{34, 10} {
			p := playOut(position.New(game), empty, 3)
			engine := newEngine(t, nil)
			for _, limits := range []Limits{{Depth: 5}, {Depth: 5, PonderHit: make(chan struct{})}} {
				result := think(t, engine, p, limits)
				if result.Depth != 5 || result.SelDepth > 5 || result.Lines[0].Proven || engine.solver != nil {
					t.Errorf("%v: %+v goes beyond depth 5", p, result)
				}
			}
		}
	}
}

func TestNodeLimitIsKept(t *testing.T) {
	for _, strategy := range []Strategy{Best, Hard} {
		engine := newEngine(t, func(o *Options) { o.Strategy = strategy })
		if nodes := think(t, engine, position.New(position.Towers), Limits{Nodes: 3000, Depth: 40}).Nodes; nodes < 3000 || nodes > 3010 {
			t.Errorf("%v searched %d nodes, want 3000", strategy, nodes)
		}
	}
}

func TestNewGameSearchesAsANewEngine(t *testing.T) {
	for _, adjust := range []func(*Options){nil, func(o *Options) { o.Level = 4 }, func(o *Options) { o.Strategy = Classic }} {
		for _, game := range position.Games() {
			session := func(e *Engine) (results []Result) {
				for p := playOut(position.New(game), 44, 1); len(results) < 6; p = p.Play(results[len(results)-1].Move) {
					results = append(results, think(t, e, p, Limits{Nodes: 4000}))
				}
				return results
			}
			engine := newEngine(t, adjust)
			first := session(engine)
			engine.NewGame()
			if diff := cmp.Diff(first, session(engine), ignoreTime); diff != "" {
				t.Errorf("%v, %+v:\n%s", game, engine.Options(), diff)
			}
		}
	}
}

func TestNothingOutlivesAChangeOfBoard(t *testing.T) {
	towers, _ := position.Start(position.Towers, 6)
	cotanak := position.New(position.Cotanak).WithPieces(towers.Own(), towers.Enemy())
	used := newEngine(t, nil)
	think(t, used, cotanak, Limits{Depth: 6})
	if diff := cmp.Diff(think(t, newEngine(t, nil), towers, Limits{Depth: 6}), think(t, used, towers, Limits{Depth: 6}), ignoreTime); diff != "" {
		t.Error(diff)
	}
}

func TestPonderingSuspendsTheLimitsUntilTheHit(t *testing.T) {
	for _, limits := range []Limits{{Nodes: 1}, {MoveTime: 1}, {Clock: &Clock{}}} {
		hit := make(chan struct{})
		limits.PonderHit = hit
		open := true
		result := newEngine(t, nil).Search(t.Context(), position.New(position.Towers), limits, func(r Result) {
			if r.Depth == 5 && open {
				open = false
				close(hit)
			}
		})
		if result.Depth < 5 {
			t.Errorf("%+v ended at depth %d, before the hit", limits, result.Depth)
		}
	}
}

func TestBadOptionsAreRefusedAndTheOldOnesStay(t *testing.T) {
	for cause, spoil := range map[string]func(*Options){
		"strategy":   func(o *Options) { o.Strategy = Strategy(len(Strategies())) },
		"level 0":    func(o *Options) { o.Level = 0 },
		"level 11":   func(o *Options) { o.Level = 11 },
		"threads":    func(o *Options) { o.Threads = 0 },
		"MultiPV":    func(o *Options) { o.MultiPV = 65 },
		"overhead":   func(o *Options) { o.MoveOverhead = -1 },
		"hash of 0":  func(o *Options) { o.Hash = 0 },
		"no.weights": func(o *Options) { o.EvalFile = "no.weights" },
		"machine":    func(o *Options) { o.Hash = math.MaxInt32 },
	} {
		engine := newEngine(t, nil)
		old := engine.Options()
		options := old
		spoil(&options)
		if err := engine.SetOptions(options); err == nil || !strings.Contains(err.Error(), cause) || engine.Options() != old {
			t.Errorf("%s: got error %v and options %+v", cause, err, engine.Options())
		}
	}
}

func TestAClockSurvivesOverrunsOnEveryMove(t *testing.T) {
	const overhead = 10 * time.Millisecond
	for _, clock := range []Clock{{time.Second, 10 * time.Millisecond, 0}, {time.Second, 0, 0}, {time.Minute, time.Second, 0}, {2 * time.Second, 0, 30}} {
		start, thought := clock, time.Duration(0)
		for empty := 60; empty > 0; empty -= 2 {
			target, deadline := clock.allot(playOut(position.New(position.Towers), empty, 1), overhead)
			if clock.Remaining -= deadline + overhead; clock.Remaining <= 0 || target > deadline {
				t.Fatalf("%+v: with %d empty cells, %v to %v leaves %v", start, empty, target, deadline, clock.Remaining)
			}
			thought += deadline
			clock.Remaining += clock.Increment
			clock.MovesToGo = max(0, clock.MovesToGo-1)
		}
		if thought < start.Remaining/2 {
			t.Errorf("%+v: thought for only %v", start, thought)
		}
	}
}

func TestEvalFileReplacesOnlyItsGamesWeightsAndAllThatWasLearnedWithThem(t *testing.T) {
	for _, trained := range position.Games() {
		path := filepath.Join(t.TempDir(), "zero.weights")
		if err := os.WriteFile(path, network.New(trained).Encode(), 0o666); err != nil {
			t.Fatal(err)
		}
		for _, played := range position.Games() {
			engine := newEngine(t, nil)
			p, _ := position.Start(played, position.MaxSize)
			var scores []int
			for _, file := range []string{"", path, ""} {
				options := engine.Options()
				options.EvalFile = file
				if err := engine.SetOptions(options); err != nil {
					t.Fatal(err)
				}
				scores = append(scores, think(t, engine, p, Limits{Depth: 4}).Lines[0].Score)
			}
			if changed := scores[1] != scores[0]; changed != (played == trained) || scores[2] != scores[0] {
				t.Errorf("weights for %v in %v: got %v without them, with them and without", trained, played, scores)
			}
		}
	}
}

func TestOnlyFullStrengthUsesTheNetworkInCotanak(t *testing.T) {
	p, _ := position.Start(position.Cotanak, 7)
	var view network.View
	network.BuiltIn(position.Cotanak).NewEvaluator().Look(p, &view)
	for level, want := range map[int]int{MaxLevel - 1: eval.Estimate(p), MaxLevel: view.Score} {
		if got := newEngine(t, func(o *Options) { o.Level = level }).estimate(p); got != want {
			t.Errorf("level %d: got %d, want %d", level, got, want)
		}
	}
}
