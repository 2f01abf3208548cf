package review

import (
	"testing"

	"example.com/foothold/position"
)

func TestOutcome(t *testing.T) {
	for fen, want := range map[string]string{
		"rrrr/rrrr/bbbb/bbbb r": "A draw, 8 to 8.",
		"rrrr/rrrr/rbbb/bbbb b": "Red wins by 2, 9 to 7.",
		"rrrr/rbbb/bbbb/bbbb r": "Blue wins by 6, 11 to 5.",
	} {
		final, err := position.ParseFEN(position.Cotanak, fen)
		if err != nil {
			t.Fatal(err)
		}
		if got := Outcome(final); got != want {
			t.Errorf("%s: got %q, want %q", fen, got, want)
		}
	}
}
