package solver

import (
	"testing"

	"example.com/foothold/position"
)

// With a guess of 8, the shards of Red's 9 would try to prove Green's side,
// which takes far longer than the whole proof.
func TestShardsGuessTheMarginOfTheStart(t *testing.T) {
	s, err := newSolver(0, 1)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	start := position.New(position.Towers)
	s.begin(t.Context(), start, 0)
	if got, _ := s.team.Workers[0].CarefulGuess(start); got != 9 {
		t.Errorf("guessed %d, want 9", got)
	}
}
