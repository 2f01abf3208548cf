package match

import (
	"testing"

	"example.com/foothold/internal/format/openings"
	"example.com/foothold/position"
)

// checkPlayable fails unless an opening is legal, and leaves a game to play.
func checkPlayable(t *testing.T, o openings.Opening) {
	t.Helper()
	p := o.Start
	for _, move := range o.Moves {
		if err := p.Check(move); err != nil {
			t.Fatalf("%v: %v", o, err)
		}
		p = p.Play(move)
	}
	if p.Over() {
		t.Fatalf("%v is over", o)
	}
}

func TestOpeningsAreDistinctAndGrow(t *testing.T) {
	for _, game := range position.Games() {
		ends, lengths := map[position.Position]bool{}, map[int]int{}
		for _, o := range generateOpenings([]openings.Opening{{Start: position.New(game)}}, 4, 1000, 1) {
			checkPlayable(t, o)
			ends[o.End()] = true
			lengths[len(o.Moves)]++
		}
		if want := map[position.Game]int{position.Cotanak: 25, position.Towers: 1000}[game]; len(ends) != 1000 || lengths[4] != want {
			t.Errorf("%v: %d distinct, of the lengths %v", game, len(ends), lengths)
		}
	}
}

func TestOpeningsRunOutWithTheGame(t *testing.T) {
	start, _ := position.ParseFEN(position.Cotanak, "rrrr/rr2/bb2/bbbb r")
	if got := generateOpenings([]openings.Opening{{Start: start}}, 0, 1000, 1); len(got) < 4 || len(got) > 50 {
		t.Errorf("got %d openings from four empty cells", len(got))
	}
}
