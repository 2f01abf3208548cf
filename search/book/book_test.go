package book

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	"example.com/foothold/position"
	"example.com/foothold/search/solver"
)

func ExampleLookup() {
	margin, best, ok := Lookup(position.New(position.Cotanak))
	fmt.Println(margin, best.Count(), ok)
	// Output: 2 2 true
}

func TestAnswersEveryEarlyPositionWithinAMebibyte(t *testing.T) {
	for _, level := range reachable(position.New(position.Cotanak), Plies) {
		for _, p := range level {
			if _, move, ok := file(builtIn).answer(p); !ok || !p.IsLegal(move) {
				t.Fatalf("%v: found %v, with the move %v", p, ok, move)
			}
		}
	}
	if len(builtIn) >= 1<<20 {
		t.Errorf("the book takes %d bytes", len(builtIn))
	}
}

// reprove holds a book's answer to the solver's, move by move.
func reprove(t *testing.T, s *solver.Solver, f file, p position.Position, allMoves bool) {
	t.Helper()
	margin, best, ok := f.lookup(p)
	if proved := s.Solve(context.Background(), p, solver.Request{Guess: margin}); !ok || proved.Lower != margin || best == 0 {
		t.Fatalf("%v: the book has %d by %x (%v), the solver %d", p, margin, best, ok, proved.Lower)
	}
	for move := range p.Placements().Cells() {
		if !allMoves && !best.Has(move) {
			continue
		}
		if proved := s.Solve(context.Background(), p, solver.Request{Moves: move.Bit(), Guess: margin}); (proved.Lower == margin) != best.Has(move) {
			t.Errorf("%v: %v is worth %d of %d, and the book's moves are %x", p, move, proved.Lower, margin, best)
		}
	}
}

func newSolver(t *testing.T) *solver.Solver {
	s, err := solver.New(16, 1)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

func TestASampleIsProvedAgain(t *testing.T) {
	s, random := newSolver(t), rand.New(rand.NewPCG(1, 1))
	levels := reachable(position.New(position.Cotanak), Plies)
	for _, sample := range []struct{ ply, count int }{{Plies, 30}, {Plies - 1, 3}, {Plies - 3, 1}} {
		for range sample.count {
			level := levels[sample.ply]
			reprove(t, s, file(builtIn), level[random.IntN(len(level))], sample.ply < Plies)
		}
	}
}

func TestALaterPositionIsInTheBookOrQuickToProve(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes some seconds")
	}
	s, random := newSolver(t), rand.New(rand.NewPCG(2, 2))
	found := 0
	for round := range 200 {
		p := position.New(position.Cotanak)
		for range Plies + 1 + round%(hardPlies-Plies) {
			moves := p.Moves()
			p = p.Play(moves[random.IntN(len(moves))])
		}
		s.Clear()
		if _, _, ok := Lookup(p); ok {
			found++
			reprove(t, s, file(builtIn), p, false)
		} else if !s.Solve(t.Context(), p, solver.Request{MaxNodes: 2 * hardNodes}).Exact() {
			t.Errorf("%v is slow to prove, and not in the book", p)
		}
	}
	if found == 0 {
		t.Error("no position of the sample is in the book")
	}
}

func TestAnEntryHoldsEveryMarginAndMove(t *testing.T) {
	p, err := position.ParseFEN(position.Cotanak, "1r2r1/3r2/r4r/2r3/4r1/1r3b r")
	if err != nil {
		t.Fatal(err)
	}
	for margin := -size * size; margin <= size*size; margin += 2 {
		for _, move := range p.Moves() {
			if e := decode(string(newEntry(p, margin, move).appendTo(nil))); e.key() != keyOf(p) || e.margin() != margin || e.moveIn(p) != move {
				t.Fatalf("%d by %v comes back as %d by %v", margin, move, e.margin(), e.moveIn(p))
			}
		}
	}
}

func TestOtherPositionsAreNotFound(t *testing.T) {
	small, _ := position.Start(position.Cotanak, 5)
	start := position.New(position.Cotanak)
	towers, _ := position.Start(position.Towers, 6)
	full := start.WithPieces(start.Board(), 0)
	for _, p := range []position.Position{{}, small, start.Swap(), towers.WithPieces(start.Own(), start.Enemy()), full} {
		if margin, _, ok := Lookup(p); ok {
			t.Errorf("%v: found, with the margin %d", p, margin)
		}
	}
}

func TestMakingRepeatsOnAnyThreadsAndCanBeStopped(t *testing.T) {
	start, err := position.ParseFEN(position.Cotanak, "2r3/2r3/rrr3/3bbb/3bb1/3bb1 r")
	if err != nil {
		t.Fatal(err)
	}
	one, err := maker{plies: 1, hardPlies: 3, hardNodes: 200, threads: 1}.makeFrom(t.Context(), start)
	if several, _ := (maker{plies: 1, hardPlies: 3, hardNodes: 200, threads: 3}).makeFrom(t.Context(), start); err != nil || !bytes.Equal(one, several) {
		t.Fatalf("got %x and %x, %v", one, several, err)
	}
	reprove(t, newSolver(t), file(one), start, true)

	ctx, cancel := context.WithCancel(context.Background())
	if _, err := (maker{plies: 2, progress: func(int, int, int) { cancel() }}).makeFrom(ctx, start); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after a stop", err)
	}
	cancel()
}
