package search

import (
	"context"
	"slices"
	"testing"
	"time"
	"unsafe"

	"github.com/google/go-cmp/cmp"

	"example.com/foothold/position"
	"example.com/foothold/search/internal/memory"
	"example.com/foothold/search/mcts"
	"example.com/foothold/search/solver"
)

func asMCTS(o *Options) { o.Strategy = MCTS }

func TestMCTSCountsPlayoutsAndIgnoresDepth(t *testing.T) {
	engine, p := newEngine(t, asMCTS), position.New(position.Cotanak)
	for limits, want := range map[Limits]uint64{
		{}: 1000, {Depth: 1}: 1000, {Nodes: 1}: 1, {Nodes: -5}: 1, {Nodes: 257, Depth: 1}: 257, {Nodes: 20_000}: 20_000,
		{Nodes: 300, MoveTime: time.Hour}: 300, {Nodes: 300, Clock: &Clock{Remaining: time.Hour}}: 300,
		{Clock: &Clock{}}: 1, {MoveTime: -1}: 1,
	} {
		if got := think(t, engine, p, limits).Nodes; got != want {
			t.Errorf("%+v: %d playouts, want %d", limits, got, want)
		}
	}
}

func TestMCTSGoesOnUntilItIsStopped(t *testing.T) {
	for _, limits := range []Limits{{Infinite: true}, {PonderHit: make(chan struct{})}, {MoveTime: time.Hour}} {
		ctx, stop := context.WithCancel(t.Context())
		result := newEngine(t, asMCTS).Search(ctx, position.New(position.Cotanak), limits, func(Result) { stop() })
		if stop(); result.Nodes <= UsualPlayouts {
			t.Errorf("%+v: only %d playouts", limits, result.Nodes)
		}
	}
}

func TestMCTSSpreadsAClockOverTheGame(t *testing.T) {
	const whole = 10 * time.Second
	clock, p := &Clock{Remaining: whole}, position.New(position.Towers)
	for ; p.Empty().Count() > 8; p = p.WithPieces(p.Own()|p.Empty().First().Bit(), p.Enemy()) {
		if p.Empty().Count()%2 == 0 && p.Placements().Count() > 1 {
			share := playoutLimits(p, Limits{Clock: clock}, 10*time.Millisecond).MoveTime
			clock.Remaining -= share
			if share < whole/50 || share > whole/20 {
				t.Errorf("%d cells are empty, and it takes %v", p.Empty().Count(), share)
			}
		}
	}
	if clock.Remaining < 0 || clock.Remaining > whole/2 {
		t.Errorf("%v is left", clock.Remaining)
	}
}

func TestMCTSRepeatsBySeedAndHeedsItsOptions(t *testing.T) {
	p := position.New(position.Towers)
	lines := func(seed uint64, exploration int, allowed position.Bitboard) []Line {
		engine := newEngine(t, func(o *Options) {
			o.Strategy, o.Seed, o.Exploration, o.MultiPV = MCTS, seed, exploration, MaxMultiPV
		})
		return think(t, engine, p, Limits{Moves: allowed}).Lines
	}
	usual := lines(1, 141, 0)
	if len(usual) != len(p.Moves()) || !cmp.Equal(usual, lines(1, 141, 0)) {
		t.Errorf("the same seed does not give the same line for every move: %v", usual)
	}
	if cmp.Equal(usual, lines(2, 141, 0)) || cmp.Equal(usual, lines(1, 20, 0)) {
		t.Error("Seed or Exploration changes nothing")
	}
	only := p.Moves()[3]
	if got := lines(1, 141, only.Bit()); len(got) != 1 || got[0].Moves[0] != only {
		t.Errorf("with only %v allowed: %v", only, got)
	}
}

func TestMCTSFindsWinningMoves(t *testing.T) {
	engine, judge, choices := newEngine(t, asMCTS), newEngine(t, nil), 0
	for seed := range uint64(60) {
		p := playOut(position.New(position.Cotanak), 8, seed)
		loses := func(m position.Move) bool { return judge.Solve(t.Context(), p.Play(m), solver.Request{}).Lower >= 0 }
		if !slices.ContainsFunc(p.Moves(), loses) || judge.Solve(t.Context(), p, solver.Request{}).Lower <= 0 {
			continue
		}
		choices++
		if move := think(t, engine, p, Limits{Nodes: 10_000}).Move; loses(move) {
			t.Errorf("%s: %v throws the win away", p.FEN(), move)
		}
	}
	if choices < 3 {
		t.Errorf("only %d positions had a choice that matters", choices)
	}
}

func TestTheTreeAndTheTablesTakeTurnsInHash(t *testing.T) {
	engine, p := newEngine(t, asMCTS), position.New(position.Cotanak)
	engine.Solve(t.Context(), p, solver.Request{MaxNodes: 100})
	result := think(t, engine, p, Limits{Nodes: 50_000})
	bytes := len(engine.tree.Items) * int(unsafe.Sizeof(mcts.Node{}))
	if result.Nodes != 50_000 || result.HashFull < 999 || bytes > memory.MiB || engine.solver != nil {
		t.Errorf("%+v in %d bytes, beside the solver %v", result, bytes, engine.solver)
	}
	engine.Solve(t.Context(), p, solver.Request{MaxNodes: 100})
	if engine.tree != nil {
		t.Error("the tree is kept beside the solver's table")
	}
}
