package stats

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/foothold/position"
)

func TestThePuzzleLevelFollowsTheResults(t *testing.T) {
	// A number is a puzzle's level, and its sign whether it was solved.
	for _, test := range []struct {
		attempts []int
		want     int
	}{
		{nil, 3}, {[]int{3}, 3}, {[]int{3, 3}, 4}, {[]int{3, 3, 4, 4, -5}, 4}, {[]int{-3, -2, -1, -1}, 1},
		{[]int{1, 1, 1, 1}, 3}, {[]int{-9, -9}, 3}, {slices.Repeat([]int{10}, 30), 10},
	} {
		f, p := In(t.TempDir()).Puzzles(), position.New(position.Towers)
		for i, level := range test.attempts {
			p = p.Play(p.Moves()[0])
			r := Attempt{fmt.Sprint(i), p, max(level, -level), level > 0}.Record()
			for range 2 {
				if err := f.Append(r); err != nil {
					t.Fatal(err)
				}
			}
		}
		games := must(Practised(f)).Games
		got := games[position.Towers]
		if got.Level != test.want || got.Tried != len(test.attempts) || games[position.Cotanak].Tried != 0 {
			t.Errorf("%v: got %+v, want level %d", test.attempts, got, test.want)
		}
	}
}

func TestAMissedPuzzleReturnsAndASolvedOneDoesNot(t *testing.T) {
	stored := string(must(os.ReadFile("testdata/puzzles-1.pgn")))
	later := strings.NewReplacer(`Version "1"`, `Version "2"`, `"A"`, `"B"`).Replace(stored)
	store, missed := &Text{stored + later + "[Event torn\n\n"}, position.New(position.Cotanak)
	_ = store.Append(Attempt{"missed", missed, 3, false}.Record())
	for i := range rest + 1 {
		got := must(Practised(store))
		rests := slices.Contains(got.Resting, missed.FEN())
		if rests != (i < rest) || got.Resting[0] != "4/4/3r/1r1b r" || got.Skipped != 2 {
			t.Errorf("after %d others: %+v", i, got)
		}
		_ = store.Append(Attempt{fmt.Sprint(i), position.New(position.Towers), 3, false}.Record())
	}
}

func TestAPuzzleWhoseAnswerIsKnownIsNotCountedAgain(t *testing.T) {
	store, linked := &Text{}, position.New(position.Cotanak)
	for i, step := range []struct {
		othersBefore int
		solves       bool
		tried        int
	}{{0, false, 1}, {rest - 1, false, 1}, {rest, true, 2}, {rest, true, 2}} {
		for other := range step.othersBefore {
			_ = store.Append(Attempt{fmt.Sprint(i, other), position.New(position.Towers), 3, false}.Record())
		}
		_ = store.Append(Attempt{fmt.Sprint(i), linked, 3, step.solves}.Record())
		if got := must(Practised(store)).Games[position.Cotanak]; got.Tried != step.tried {
			t.Errorf("after %+v: %+v", step, got)
		}
	}
}
