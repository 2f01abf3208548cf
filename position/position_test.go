package position_test

import (
	"context"
	"encoding/json"
	"errors"
	"runtime"
	"testing"
	"unicode/utf8"

	"example.com/foothold/position"
)

func TestStartPositions(t *testing.T) {
	for _, c := range []struct {
		game position.Game
		size int
		fen  string
	}{
		{position.Cotanak, 0, "r5/6/6/6/6/5b r"},
		{position.Cotanak, 8, "r7/8/8/8/8/8/8/7b r"},
		{position.Towers, 0, "r6g/8/8/8/8/8/8/g6r r"},
		{position.Towers, 4, "r2g/4/4/g2r r"},
	} {
		if p, err := position.Start(c.game, c.size); err != nil || p.FEN() != c.fen {
			t.Errorf("%v of size %d starts at %v, %v; want %s", c.game, c.size, p, err, c.fen)
		}
	}
	for _, size := range []int{-1, 3, 9} {
		if _, err := position.Start(position.Towers, size); err == nil {
			t.Errorf("size %d is taken", size)
		}
	}
}

func TestOfTwoWeakCellsTheFirstInReadingOrderIsCaptured(t *testing.T) {
	for fen, want := range map[string]string{
		"1b2/b1r1/1r2/4 r": "b4",
		"1r2/b1b1/1r2/4 r": "a3",
		"1r2/r1b1/1b2/4 r": "c3",
	} {
		p, err := position.ParseFEN(position.Cotanak, fen)
		if captured := p.Captured(position.Cell(1, 2)); err != nil || captured.Count() != 1 || captured.First().String() != want {
			t.Errorf("b3 in %s captures %#x, %v; want %s", fen, captured, err, want)
		}
	}
}

func TestAnIllegalMoveNamesItsFault(t *testing.T) {
	cotanak, towers := position.New(position.Cotanak), position.New(position.Towers)
	for fault, err := range map[position.Fault]error{
		position.GameIsOver:    cotanak.WithPieces(0, 0).Check(position.Pass),
		position.NeedlessPass:  cotanak.Check(position.Pass),
		position.OffBoard:      cotanak.Check(position.Cell(6, 0)),
		position.Occupied:      towers.Check(position.Cell(0, 0)),
		position.NotTouching:   cotanak.Check(position.Cell(1, 4)),
		position.OutInfluenced: towers.Check(position.Cell(1, 0)),
	} {
		if illegal, ok := errors.AsType[*position.IllegalMoveError](err); !ok || illegal.Fault != fault {
			t.Errorf("want fault %d, got %v", fault, err)
		}
	}
}

func TestGamesAndMovesSurviveJSON(t *testing.T) {
	type record struct {
		Game  position.Game
		Moves [3]position.Move
	}
	want := record{position.Towers, [3]position.Move{position.Cell(3, 4), position.Pass, position.NoMove}}
	text, err := json.Marshal(want)
	if err != nil || string(text) != `{"Game":"towers","Moves":["d5","pass","(none)"]}` {
		t.Fatalf("got %s, %v", text, err)
	}
	var got record
	if err := json.Unmarshal(text, &got); err != nil || got != want {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestPlayingAGameAllocatesNothing(t *testing.T) {
	for _, game := range position.Games() {
		influence := 0
		allocations := testing.AllocsPerRun(10, func() {
			for p := position.New(game); !p.Over(); p = p.Play(p.Placements().First()) {
				own, _ := p.Influence()
				influence += own.Total()
			}
		})
		if allocations != 0 || influence == 0 {
			t.Errorf("a game of %v allocates %v times, and saw %d of influence", game, allocations, influence)
		}
	}
}

func TestPerftEndsWithItsContext(t *testing.T) {
	if runtime.GOARCH == "wasm" {
		t.Skip("WebAssembly has no preemption, so no timer fires during a count")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := position.New(position.Towers).Perft(ctx, 30); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func FuzzParseFEN(f *testing.F) {
	for _, fen := range []string{"r5/6/6/6/6/5b r", "R2G/4/4/G2R G - - 0 1", "r12/1111/4/9 b", "", "rrrr/bbbb/gggg/4 ç"} {
		f.Add(fen)
	}
	f.Fuzz(func(t *testing.T, fen string) {
		for _, game := range position.Games() {
			p, err := position.ParseFEN(game, fen)
			if err != nil {
				if message := err.Error(); len(message) > 1000 || !utf8.ValidString(message) {
					t.Errorf("an unreadable error: %q", message)
				}
				continue
			}
			if again, err := position.ParseFEN(game, p.FEN()); err != nil || again != p || p.WithPieces(p.Own(), p.Enemy()) != p {
				t.Errorf("%v reads back as %v, %v", p, again, err)
			}
		}
	})
}

func FuzzParseMove(f *testing.F) {
	for _, text := range []string{"a1", "H8", "PASS", "0000", "i9", "a0", "a10", ""} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		move, err := position.ParseMove(text)
		if again, _ := position.ParseMove(move.String()); again != move || (err == nil) != (move <= position.Pass) {
			t.Errorf("%q is %v, %v", text, move, err)
		}
	})
}
