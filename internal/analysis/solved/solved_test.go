package solved

import (
	"context"
	"errors"
	"maps"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/foothold/position"
	"example.com/foothold/search/solver"
)

func newSolver(t *testing.T) *solver.Solver {
	exact, err := solver.New(4, 1)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(exact.Close)
	return exact
}

func sampleOf(t *testing.T, game position.Game, size, fewest, most int) Sample {
	start, err := position.Start(game, size)
	if err != nil {
		t.Fatal(err)
	}
	return Sample{Start: start, Seed: 1, FewestEmpty: fewest, MostEmpty: most}
}

func take(t *testing.T, sample Sample, count int) (taken []Position) {
	for p, err := range sample.Positions(t.Context(), newSolver(t)) {
		if err != nil {
			t.Fatal(err)
		}
		if taken = append(taken, p); len(taken) == count {
			break
		}
	}
	return taken
}

func fens(positions []Position) (texts []string) {
	for _, p := range positions {
		texts = append(texts, p.Position.String())
	}
	return texts
}

func minimax(p position.Position) int {
	if p.Over() {
		return p.Margin()
	}
	best := -100
	for _, move := range p.Moves() {
		best = max(best, -minimax(p.Play(move)))
	}
	return best
}

func TestEachMovesMarginIsThatOfMinimax(t *testing.T) {
	for _, game := range position.Games() {
		passes := 0
		for _, p := range take(t, sampleOf(t, game, 5, 1, 7), 140) {
			var want []Move
			for _, move := range p.Position.Moves() {
				want = append(want, Move{move, -minimax(p.Position.Play(move))})
			}
			slices.SortStableFunc(want, func(a, b Move) int { return b.Margin - a.Margin })
			if diff := cmp.Diff(want, p.Moves); diff != "" {
				t.Errorf("%v: (-want +got):\n%s", p.Position, diff)
			}
			if p.Moves[0].Move == position.Pass {
				passes++
			}
		}
		if passes == 0 {
			t.Errorf("%v: no forced pass was tried", game)
		}
	}
}

func TestTheBooksMarginsAreTheSolvers(t *testing.T) {
	exact := newSolver(t)
	for _, p := range take(t, sampleOf(t, position.Cotanak, 6, 24, 25), 2) {
		for _, m := range p.Moves {
			if want := -exact.Solve(t.Context(), p.Position.Play(m.Move), solver.Request{}).Lower; m.Margin != want {
				t.Errorf("%v: got %v, want %d", p.Position, m, want)
			}
		}
	}
}

func TestWhatAChoiceCosts(t *testing.T) {
	for _, c := range []struct {
		margins           []int
		best, sound       int
		matters, decisive bool
	}{
		{[]int{2, 2}, 2, 2, false, false},
		{[]int{4, 1}, 1, 2, true, false},
		{[]int{4, 1, 0}, 1, 2, true, true},
		{[]int{0, 0, -2}, 2, 2, true, true},
		{[]int{-1, -5}, 1, 2, true, false},
	} {
		var p Position
		for i, margin := range c.margins {
			p.Moves = append(p.Moves, Move{position.Move(i), margin})
		}
		if len(p.Best()) != c.best || len(p.Sound()) != c.sound || p.Matters() != c.matters || p.Decisive() != c.decisive ||
			p.Loss(1) != c.margins[0]-c.margins[1] {
			t.Errorf("%v: best %v, sound %v, loss %d", c.margins, p.Best(), p.Sound(), p.Loss(1))
		}
	}
}

func TestASampleIsSeededDistinctAndEven(t *testing.T) {
	for _, game := range position.Games() {
		for _, level := range []int{0, 4} {
			sample := sampleOf(t, game, 6, 8, 12)
			sample.Level, sample.Keep = level, Position.Matters
			first, perPly := take(t, sample, 50), map[int]int{}
			for _, p := range first {
				if p.Matters() {
					perPly[p.Position.Empty().Count()]++
				}
			}
			if !maps.Equal(perPly, map[int]int{8: 10, 9: 10, 10: 10, 11: 10, 12: 10}) {
				t.Errorf("%v at level %d: by empty cells, %v", game, level, perPly)
			}
			if diff := cmp.Diff(fens(first[:20]), fens(take(t, sample, 20))); diff != "" {
				t.Errorf("%v at level %d does not repeat:\n%s", game, level, diff)
			}
			sample.Seed++
			all := slices.Sorted(slices.Values(fens(append(first, take(t, sample, 20)...))))
			if distinct := len(slices.Compact(all)); distinct < 68 {
				t.Errorf("%v at level %d: two seeds give only %d positions", game, level, distinct)
			}
		}
	}
}

func TestASampleEndsWhenItHasThemAll(t *testing.T) {
	// Çotanak has 1, 2 and 4 positions after 0, 1 and 2 plies.
	if got := fens(take(t, sampleOf(t, position.Cotanak, 4, 12, 99), -1)); len(got) != 7 {
		t.Errorf("got %q", got)
	}
	// Red's two first moves on 4×4 Towers are one, turned.
	sample := sampleOf(t, position.Towers, 4, 11, 11)
	if got := fens(take(t, sample, -1)); len(got) != 1 || len(sample.Start.Moves()) != 2 {
		t.Errorf("got %q of %v", got, sample.Start.Moves())
	}
}

func TestHardWorkIsGivenUp(t *testing.T) {
	sample := sampleOf(t, position.Cotanak, 8, 50, 50)
	if _, err := Label(t.Context(), newSolver(t), sample.Start, 1000); !errors.Is(err, ErrTooHard) {
		t.Errorf("got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var errs []error
	for _, err := range sample.Positions(ctx, newSolver(t)) {
		errs = append(errs, err)
	}
	if len(errs) != 1 || !errors.Is(errs[0], context.Canceled) {
		t.Errorf("got %v", errs)
	}
}
