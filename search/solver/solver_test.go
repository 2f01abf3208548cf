package solver

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/foothold/internal/format/epd"
	"example.com/foothold/position"
)

var (
	rounds = flag.Int("solver.rounds", 2000, "positions of each game and size to hold to minimax")
	depth  = flag.Int("solver.empties", 8, "the most empty cells in those positions")
	seed   = flag.Uint64("solver.seed", 1, "their seed")
)

// minimax is the margin by the rules alone. It remembers whole positions and prunes nothing.
type minimax map[position.Position]int

func (known minimax) margin(p position.Position) int {
	if margin, ok := known[p]; ok {
		return margin
	}
	best := -unbounded
	switch moves := p.Placements(); {
	case moves != 0:
		for move := range moves.Cells() {
			best = max(best, -known.margin(p.Play(move)))
		}
	case p.Over():
		best = p.Margin()
	default:
		best = -known.margin(p.Play(position.Pass))
	}
	known[p] = best
	return best
}

func (known minimax) checkBounds(t *testing.T) {
	t.Helper()
	for p, want := range known {
		if lower, upper := Bounds(p); lower > want || upper < want {
			t.Fatalf("%v: bounds %d to %d leave out %d", p, lower, upper, want)
		}
	}
}

// played is a position from a random game.
func played(random *rand.Rand, p position.Position, empties int) position.Position {
	for !p.Over() && p.Empty().Count() > empties {
		moves := p.Moves()
		p = p.Play(moves[random.IntN(len(moves))])
	}
	return p
}

// scattered is a position that no game reaches: noise of uneven colour around a clump of empty cells.
func scattered(random *rand.Rand, p position.Position, empties int) position.Position {
	var empty bitboard
	for empty.Count() < empties {
		cell := position.Cell(random.IntN(p.Size()), random.IntN(p.Size())).Bit()
		if empty.Touching()&cell != 0 || random.IntN(12) == 0 {
			empty |= cell
		}
	}
	own := bitboard(random.Uint64())
	switch random.IntN(8) {
	case 0:
		own &= bitboard(random.Uint64())
	case 1:
		own = own.TouchingTwice()
	case 2:
		own = -bitboard(random.IntN(2))
	}
	return p.WithPieces(own&^empty, ^own&^empty)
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
				random := rand.New(rand.NewPCG(*seed, uint64(size)))
				start, _ := position.Start(game, size)
				for i := range *rounds {
					empties := 1 + random.IntN(*depth)
					p := played(random, start, empties)
					if i%3 > 0 {
						p = scattered(random, start, empties)
					}
					checkAgainstMinimax(t, solvers[i%len(solvers)], p, random.IntN(21)-10)
				}
			})
		}
	}
}

func checkAgainstMinimax(t *testing.T, s *Solver, p position.Position, guess int) {
	t.Helper()
	truth := minimax{}
	want := truth.margin(p)
	truth.checkBounds(t)
	got := s.Solve(context.Background(), p, Request{Guess: guess})
	if got.Lower != want || got.Upper != want {
		t.Fatalf("%v: got %d to %d, want %d", p, got.Lower, got.Upper, want)
	}
	line := s.Line(context.Background(), p, got)
	if p.Over() != (len(line) == 0) {
		t.Fatalf("%v: the line is %v", p, line)
	}
	for _, move := range line {
		if !p.IsLegal(move) || -truth.margin(p.Play(move)) != want {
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
		truth := minimax{}
		truth.margin(start)
		truth.checkBounds(t)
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
	q := tests{Solver: s, root: s.team.workers[0].newRoot(p, 0, 0)}
	before := q.root.result()
	q.closeIn(1, 200_000)
	if after := q.root.result(); after.Lower <= before.Lower || after.Upper >= before.Upper {
		t.Errorf("the bounds went from %+v to %+v", before, after)
	}
}

func TestEachMoveCanBeSolvedAlone(t *testing.T) {
	s := mustSolver(t, 1<<18, 1)
	for _, game := range position.Games() {
		p, _ := position.Start(game, 4)
		truth := minimax{}
		for _, move := range p.Moves() {
			got, want := s.Solve(context.Background(), p, Request{Moves: move.Bit()}), -truth.margin(p.Play(move))
			if got.Move != move || got.Lower != want || got.Upper != want {
				t.Errorf("%v, %v: got %+v, want %d", p, move, got, want)
			}
		}
	}
}

func TestGrowingKeepsTheProofs(t *testing.T) {
	p := played(rand.New(rand.NewPCG(1, 1)), position.New(position.Cotanak), 22)
	s := mustSolver(t, 4<<20, 1)
	first := s.Solve(context.Background(), p, Request{})
	stored := s.table.stored.Load()
	for s.table.grow(); !s.table.ready(); {
		s.table.grow()
	}
	again := s.Solve(context.Background(), p, Request{Guess: first.Lower})
	if again.Lower != first.Lower || again.Nodes > first.Nodes/100 || len(s.table.buckets) == firstBuckets {
		t.Errorf("got %+v, then %+v", first, again)
	}
	s.Clear()
	if afresh := s.Solve(context.Background(), p, Request{}); afresh.Nodes != first.Nodes || s.table.stored.Load() != stored {
		t.Errorf("took %d nodes and %d entries after Clear, and %d and %d when new", afresh.Nodes, s.table.stored.Load(), first.Nodes, stored)
	}
}

func TestASolveCanBeStoppedWhileTheTableGrows(t *testing.T) {
	random := rand.New(rand.NewPCG(*seed, 2))
	interrupted, plain := mustSolver(t, 4<<20, 1), mustSolver(t, 1<<18, 1)
	for range 4 {
		p := played(random, position.New(position.Cotanak), 20)
		interrupted.Clear()
		interrupted.Solve(context.Background(), p, Request{MaxNodes: 2000})
		interrupted.table.grow()
		got, want := interrupted.Solve(context.Background(), p, Request{}), plain.Solve(context.Background(), p, Request{})
		if got.Lower != want.Lower || got.Upper != want.Upper {
			t.Errorf("%v: got %+v, want %+v", p, got, want)
		}
	}
}

func TestProvingAllocatesNothing(t *testing.T) {
	s := mustSolver(t, 1<<18, 1)
	for _, game := range position.Games() {
		p := position.New(game)
		s.begin(context.Background(), p, 0)
		w := s.team.workers[0]
		prove := func() { w.proveTowers(towersNode{own: p.Own(), enemy: p.Enemy()}, 0, 0) }
		if game == position.Cotanak {
			root := nodeOf(p)
			prove = func() { w.proveMove(root, 0) }
		}
		// The count is the whole process's. A mean of equal runs rounds off the runtime's own few.
		allocations := testing.AllocsPerRun(20, func() {
			s.Clear()
			s.begin(context.Background(), p, 5000)
			prove()
		})
		if allocations != 0 || s.nodes() < 500 {
			t.Errorf("%v: %v allocations in %d nodes", game, allocations, s.nodes())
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
					nodes += s.Solve(context.Background(), played(random, position.New(game), empties), Request{}).Nodes
				}
			}
			b.ReportMetric(float64(nodes)/float64(b.N), "nodes/op")
		})
	}
}
