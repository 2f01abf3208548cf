package play

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/position"
	"example.com/foothold/search"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func cell(name string) position.Move { return must(position.ParseMove(name)) }

func TestPlayersReadBackFromTheirNames(t *testing.T) {
	for _, player := range slices.Concat(Levels(), Classics(), []Player{Human, must(Named("weighted, expansion=-2,Mobility=0")), must(Named("level-3,depth=2")), must(Named("MCTS,exploration=0,nodes=50"))}) {
		if got, err := Named(strings.ToUpper(player.String())); got != player || err != nil {
			t.Errorf("%v was read as %v, %v", player, got, err)
		}
	}
	for name, want := range map[string]Player{"best, level=3": AtLevel(3), "best": AtLevel(10), "weighted,Mobility=3": classic(search.Weighted), "bot:A,b": Bot("A,b")} {
		if got := must(Named(name)); got != want {
			t.Errorf("%s was read as %v, want %v", name, got, want)
		}
	}
	for _, name := range []string{"", "0", "level-11", "level-", "hardest"} {
		if _, err := Named(name); err == nil || !strings.Contains(err.Error(), "easy, medium, hard") {
			t.Errorf("%q: got %v, want the list of players", name, err)
		}
	}
}

func TestWeightsAreCheckedAndPlayed(t *testing.T) {
	for name, want := range map[string]string{
		"hard,Mobility=0": "hard has no setting", "best,EvalFile=x": "no setting", "weighted,Level=2": "Territory, Mobility", "weighted,Mobility=x": "Mobility=x", "weighted,Mobility=31": "-30 to 30",
	} {
		if _, err := Named(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
	// Only b3 captures, so it is the one move that a player who shuns territory avoids.
	at := must(position.ParseFEN(position.Cotanak, "rr2/r1b1/4/3b r"))
	engine := must(search.New(search.DefaultOptions()))
	defer engine.Close()
	for name, captures := range map[string]bool{"weighted,Mobility=0": true, "weighted,Mobility=0,Territory=-10": false} {
		if move := must(must(Named(name)).Choose(t.Context(), engine, at, ThinkTime)); (move == cell("b3")) != captures {
			t.Errorf("%s plays %v", name, move)
		}
	}
}

func TestScoreIsTheMovers(t *testing.T) {
	engine := must(search.New(search.DefaultOptions()))
	defer engine.Close()
	for _, test := range []struct {
		fen, move string
		want      float64
	}{{"r3g/1r1g1/5/5/g3r r", "d2", 15}, {"r3g/1r1g1/5/5/g3r r", "a4", -7}, {"rrrr/rrrr/1rbb/rrbb r", "a2", 8}} {
		at := must(position.ParseFEN(must(position.GameOfFEN(test.fen)), test.fen))
		if got := must(Score(t.Context(), engine, at, cell(test.move))); got != (Opinion{test.want, true}) {
			t.Errorf("%s in %s: got %+v, want %v", test.move, test.fen, got, test.want)
		}
	}
}

func TestEveryComputerPlayerIsNearALevel(t *testing.T) {
	for _, player := range slices.Concat(Levels(), Classics()) {
		if player.strategy == search.MCTS {
			continue // Its strength is the machine's speed.
		}
		for _, game := range position.Games() {
			if level := player.NearestLevel(game); level < search.MinLevel || level > search.MaxLevel {
				t.Errorf("%v in %v is nearest to level %d", player, game, level)
			}
		}
	}
}

func TestForcedPassesArePlayedAndUndone(t *testing.T) {
	start := must(position.ParseFEN(position.Cotanak, "4/4/3r/1r1b r"))
	g := must(New(start, [2]Player{Human, AtLevel(1)}, cell("c1"), cell("a1")))
	for _, want := range []string{"c1 pass a1 pass", "c1 pass", ""} {
		if got := position.JoinMoves(g.Moves()); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		if err := g.Undo(); (err != nil) != (want == "") {
			t.Errorf("undo after %q: %v", want, err)
		}
	}
}

func TestUndoTakesBackTheReplyTooAndIsRecorded(t *testing.T) {
	g := must(New(position.New(position.Cotanak), [2]Player{AtLevel(4), Human}, cell("a5"), cell("f2"), cell("a4")))
	if g.Assisted {
		t.Error("a new game counts as assisted")
	}
	if err := g.Undo(); err != nil || position.JoinMoves(g.Moves()) != "a5" {
		t.Fatalf("got %v, %v, want a5", g.Moves(), err)
	}
	for r, err := range pgn.Read(strings.NewReader(g.Record().PGN()), "", pgn.Options{}) {
		if read := must(FromRecord(must(r, err))); read.Identity() != g.Identity() || !slices.Equal(read.Moves(), g.Moves()) || read.Players != g.Players || !read.Assisted {
			t.Errorf("got %+v, want %+v", read, g)
		}
	}
}

func TestChooseUsesThePlayersOwnStrategy(t *testing.T) {
	engine := must(search.New(search.DefaultOptions()))
	defer engine.Close()
	p := must(position.ParseFEN(position.Cotanak, "rr2/r3/4/3b r"))
	if move, err := must(Named("medium")).Choose(t.Context(), engine, p, time.Second); move != cell("b3") || err != nil {
		t.Errorf("medium chose %v, %v, want b3, which touches two of its cells", move, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Adviser.Choose(ctx, engine, p, time.Hour); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled search gave %v", err)
	}
}

func TestARunOfPassesTakesLessThinkingThanTwoMoves(t *testing.T) {
	g := must(New(must(position.ParseFEN(position.Cotanak, "rb4/b5/6/6/6/6 r")), [2]Player{}))
	var total time.Duration
	for !g.Over() {
		total += g.ThinkTime()
		_ = g.Play(g.Position().Moves()[0])
	}
	if len(g.Moves()) < 60 || total > 2*ThinkTime {
		t.Errorf("%d plies are given %v", len(g.Moves()), total)
	}
}
