package solver

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/foothold/internal/format/epd"
	"example.com/foothold/position"
	"example.com/foothold/search/solver/internal/proof"
	"example.com/foothold/search/solver/internal/solvertest"
)

func checkBounds(t *testing.T, known solvertest.Minimax) {
	t.Helper()
	for p, want := range known {
		if lower, upper := Bounds(p); lower > want || upper < want {
			t.Fatalf("%v: bounds %d to %d leave out %d", p, lower, upper, want)
		}
	}
}

func mustSolver(t testing.TB, bytes, threads int) *Solver {
	t.Helper()
	s, err := newSolver(bytes, threads)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

func TestSolveEqualsMinimax(t *testing.T) {
	solvers := []*Solver{mustSolver(t, 1<<18, 1), mustSolver(t, 0, 1), mustSolver(t, 1<<18, 1), mustSolver(t, 0, 3)}
	for _, game := range position.Games() {
		for size := position.MinSize; size <= position.MaxSize; size++ {
			t.Run(fmt.Sprint(game, size), func(t *testing.T) {
				random := rand.New(rand.NewPCG(*solvertest.Seed, uint64(size)))
				start, _ := position.Start(game, size)
				for i := range *solvertest.Rounds {
					empties := 1 + random.IntN(*solvertest.Empties)
					p := solvertest.Played(random, start, empties)
					if i%3 > 0 {
						p = solvertest.Scattered(random, start, empties)
					}
					checkAgainstMinimax(t, solvers[i%len(solvers)], p, random.IntN(21)-10)
				}
			})
		}
	}
}

func checkAgainstMinimax(t *testing.T, s *Solver, p position.Position, guess int) {
	t.Helper()
	truth := solvertest.Minimax{}
	want := truth.Margin(p)
	checkBounds(t, truth)
	got := s.Solve(context.Background(), p, Request{Guess: guess})
	if got.Lower != want || got.Upper != want {
		t.Fatalf("%v: got %d to %d, want %d", p, got.Lower, got.Upper, want)
	}
	line := s.Line(context.Background(), p, got)
	if p.Over() != (len(line) == 0) {
		t.Fatalf("%v: the line is %v", p, line)
	}
	for _, move := range line {
		if !p.IsLegal(move) || -truth.Margin(p.Play(move)) != want {
			t.Fatalf("%v: %v does not keep the margin %d", p, move, want)
		}
		p, want = p.Play(move), -want
	}
}

func TestKnownAnswers(t *testing.T) {
	for _, threads := range []int{1, 4} {
		s := mustSolver(t, 4<<20, threads)
		for _, game := range position.Games() {
			entries, err := epd.ReadFile(fmt.Sprintf("../../testdata/vectors/%v-solve.epd", game), nil)
			if err != nil || len(entries) == 0 {
				t.Fatal(len(entries), err)
			}
			for _, entry := range entries {
				if threads > 1 && game == position.Cotanak && entry.Position.Empty().Count() > 24 {
					continue
				}
				want, _ := entry.Int("margin")
				best, _ := entry.Words("best")
				got := s.Solve(context.Background(), entry.Position, Request{})
				if !got.Exact() || got.Lower != want || !slices.Contains(best, got.Move.String()) {
					t.Errorf("%v on %d threads: got %+v, want %d by %v", entry.Position, threads, got, want, best)
				}
			}
		}
	}
}

func TestBoundsHoldInEveryPositionOfTheSmallestGames(t *testing.T) {
	for _, game := range position.Games() {
		start, _ := position.Start(game, 4)
		truth := solvertest.Minimax{}
		truth.Margin(start)
		checkBounds(t, truth)
	}
}

func TestStartPositions(t *testing.T) {
	s := mustSolver(t, 16<<20, 2)
	for game, margins := range map[position.Game][]int{position.Cotanak: {0, 3}, position.Towers: {8, 15}} {
		for i, want := range margins {
			p, _ := position.Start(game, position.MinSize+i)
			if got := s.Solve(context.Background(), p, Request{}); got.Lower != want || got.Upper != want {
				t.Errorf("%v: got %+v, want %d", p, got, want)
			}
		}
	}
}

func TestAnUnfinishedSolveHasTrueBoundsAndALegalMove(t *testing.T) {
	const margin = 2
	p := position.New(position.Cotanak)
	stopped, cancel := context.WithCancel(context.Background())
	cancel()
	for _, threads := range []int{1, 3} {
		s := mustSolver(t, 1<<20, threads)
		check := func(got Result) {
			if got.Lower > margin || got.Upper < margin || got.Exact() || !p.IsLegal(got.Move) || got.Nodes > 30_000 {
				t.Errorf("on %d threads: got %+v", threads, got)
			}
		}
		check(s.Solve(stopped, p, Request{}))
		check(s.Solve(context.Background(), p, Request{MaxNodes: 20_000, Guess: -30, Progress: check}))
	}
}

func TestAStubbornTestStillNarrowsTheBounds(t *testing.T) {
	p, _ := position.Start(position.Cotanak, 7)
	s := mustSolver(t, 1<<20, 1)
	s.begin(context.Background(), p, 0)
	q := proof.Tests{Team: s.team, Root: s.team.NewRoot(p, 0)}
	before := q.Root.Known()
	q.CloseIn(1, 200_000)
	if after := q.Root.Known(); after.Lower <= before.Lower || after.Upper >= before.Upper {
		t.Errorf("the bounds went from %+v to %+v", before, after)
	}
}

func TestEachMoveCanBeSolvedAlone(t *testing.T) {
	s := mustSolver(t, 1<<18, 1)
	for _, game := range position.Games() {
		p, _ := position.Start(game, 4)
		truth := solvertest.Minimax{}
		for _, move := range p.Moves() {
			got, want := s.Solve(context.Background(), p, Request{Moves: move.Bit()}), -truth.Margin(p.Play(move))
			if got.Move != move || got.Lower != want || got.Upper != want {
				t.Errorf("%v, %v: got %+v, want %d", p, move, got, want)
			}
		}
	}
}

func BenchmarkSolve(b *testing.B) {
	for game, empties := range map[position.Game]int{position.Cotanak: 26, position.Towers: 40} {
		b.Run(game.String(), func(b *testing.B) {
			s, nodes := mustSolver(b, 64<<20, 1), uint64(0)
			for b.Loop() {
				random := rand.New(rand.NewPCG(1, 1))
				for range 8 {
					s.Clear()
					nodes += s.Solve(context.Background(), solvertest.Played(random, position.New(game), empties), Request{}).Nodes
				}
			}
			b.ReportMetric(float64(nodes)/float64(b.N), "nodes/op")
		})
	}
}
