package eval

import (
	"testing"

	"pgregory.net/rapid"

	"example.com/foothold/position"
)

func parse(t *testing.T, game position.Game, fen string) position.Position {
	t.Helper()
	p, err := position.ParseFEN(game, fen)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestTerms(t *testing.T) {
	for _, test := range []struct {
		game position.Game
		fen  string
		want [2]Terms
	}{
		// The six cells of the long diagonal are as near to one side as to the other.
		{position.Cotanak, "r5/6/6/6/6/5b r", [2]Terms{{1, 2, 1, 14}, {1, 2, 1, 14}}},
		// Red's wall leaves it the left file, and its lone cell is no part of the wall.
		{position.Cotanak, "1rbr/1rb1/1rb1/1rbb b", [2]Terms{{5, 5, 4, 4}, {5, 2, 5, 1}}},
		// Red leads on b3 and c2, and one or the other opens each cell of the rim.
		{position.Towers, "r2g/4/4/g2r r", [2]Terms{{2, 2, 1, 8}, {2, 2, 1, 8}}},
	} {
		p := parse(t, test.game, test.fen)
		for side, want := range test.want {
			if got := TermsOf(p, position.Side(side)); got != want {
				t.Errorf("%s, side %d: got %+v, want %+v", test.fen, side, got, want)
			}
		}
	}
}

func TestFinished(t *testing.T) {
	for fen, want := range map[string]int{"rrrr/rrrr/rrbb/bbbb r": 10004, "rrrr/rrrr/rrbb/bbbb b": -10004, "rrrr/rrrr/bbbb/bbbb r": 0} {
		if got := Finished(parse(t, position.Cotanak, fen)); got != want {
			t.Errorf("%s: got %d, want %d", fen, got, want)
		}
	}
}

func TestEstimateCountsWalledOffGround(t *testing.T) {
	// Red ends with 24 cells to 12.
	if got := Estimate(parse(t, position.Cotanak, "3rb1/3rb1/3rb1/3rb1/3rb1/3rb1 b")); got < -1250 || got > -1050 {
		t.Errorf("got %d, want about -1200", got)
	}
}

func TestEstimateStaysWithinTheBoard(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, _ := position.Start(rapid.SampledFrom(position.Games()).Draw(t, "game"), rapid.IntRange(4, 8).Draw(t, "size"))
		p = p.WithPieces(position.Bitboard(rapid.Uint64().Draw(t, "own")), position.Bitboard(rapid.Uint64().Draw(t, "enemy")))
		if score := Estimate(p); max(score, -score) > Cell*p.Board().Count() {
			t.Fatalf("%v scores %d", p, score)
		}
	})
}
