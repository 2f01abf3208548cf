package player

import (
	"testing"

	"example.com/foothold/position"
)

func TestWeightsThatAMatchWillNotUseAreNamed(t *testing.T) {
	p := Player{Command: "best", Options: []Option{{Name: "EvalFile", Value: "../../eval/network/towers.weights"}}}
	small, _ := position.Start(position.Towers, 7)
	for start, want := range map[position.Position]int{position.New(position.Towers): 0, position.New(position.Cotanak): 1, small: 1} {
		b, err := Start(Config{Player: p, Start: start})
		if err != nil {
			t.Fatal(err)
		}
		if got := b.Warnings(); len(got) != want {
			t.Errorf("%v: got %q", start, got)
		}
		b.Close(0)
	}
}
