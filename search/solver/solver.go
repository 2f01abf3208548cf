// Package solver finds the exact final margin of a position under perfect play.
//
// It narrows the margin with null-window tests, as MTD(f) does. Every bound and reduction that
// a proof uses is exact, and the table holds whole keys, so estimates and chance
// affect only how long a proof takes.
package solver

import (
	"context"
	"fmt"
	"time"

	"example.com/foothold/position"
)

// Solver keeps what it has proved from one call to the next. It serves one caller at a time.
type Solver struct {
	table *table
	team  *team
	// rules is the game and size that the table is for.
	rules rules
}

// Request adjusts one call of [Solver.Solve]. The zero value asks for the exact margin.
type Request struct {
	// Moves, if it holds a legal placement, is the only placements to choose from.
	Moves position.Bitboard
	// MaxNodes, if not 0, ends the work after about that many nodes.
	MaxNodes uint64
	// Guess is the margin expected. A close one saves time.
	Guess int
	// AtLeast, if not nil, ends the work as soon as the bounds settle whether the margin reaches it.
	AtLeast *int
	// Yield makes way for other threads even on a busy machine, so that whoever would end ctx gets to run at once.
	Yield bool
	// Progress, if not nil, is called each time a bound improves, on the caller's goroutine.
	Progress func(Result)
	// OnStatus, if not nil, is called every [StatusInterval], on the caller's goroutine.
	OnStatus func(Status)
	// OnLemma, if not nil, is given each result that took much work. Any of the threads may call it, at any time.
	OnLemma func(Lemma)
}

// Result bounds the mover's final margin.
type Result struct {
	Lower, Upper int
	// Move makes sure of Lower. It is [position.NoMove] only in a finished game.
	Move    position.Move
	Nodes   uint64
	Elapsed time.Duration
}

// Exact reports whether the bounds have met.
func (r Result) Exact() bool { return r.Lower == r.Upper }

// Settles reports whether the bounds show if the margin reaches a value.
func (r Result) Settles(margin int) bool { return r.Lower >= margin || r.Upper < margin }

// New makes a solver whose table takes at most the given memory.
func New(mebibytes, threads int) (*Solver, error) {
	return newSolver(mebibytes<<20, threads)
}

func newSolver(bytes, threads int) (*Solver, error) {
	if threads < 1 {
		return nil, fmt.Errorf("a solver needs at least 1 thread, not %d", threads)
	}
	table, err := newTable(bytes, threads > 1)
	if err != nil {
		return nil, err
	}
	s := &Solver{table: table, team: &team{}}
	for range threads {
		s.team.workers = append(s.team.workers, &worker{table: table, team: s.team, branches: make([]Branch, 0, statusPlies)})
	}
	return s, nil
}

// Clear forgets everything, so that the solver works as a new one would.
func (s *Solver) Clear() {
	s.table.clear()
	for _, w := range s.team.workers {
		w.stored = 0
	}
}

// Close frees the table. The solver cannot be used afterwards.
func (s *Solver) Close() { s.table.block.Free() }

// HashFull is the share of the table in use, in thousandths.
func (s *Solver) HashFull() int { return s.table.permille() }

// Solve works until the margin is exact, ctx ends or the request's nodes are spent.
func (s *Solver) Solve(ctx context.Context, p position.Position, request Request) Result {
	start := time.Now()
	if p.Over() {
		return Result{Lower: p.Margin(), Upper: p.Margin(), Move: position.NoMove}
	}
	s.begin(ctx, p, request.MaxNodes)
	s.team.yield, s.team.onLemma = request.Yield, request.OnLemma
	s.team.workers[0].reporter = reporter{request.OnStatus, start, start}
	s.table.nextGeneration()
	q := tests{s, s.team.workers[0].newRoot(p, request.Moves, request.Guess), start, request.Progress}
	if request.AtLeast != nil {
		q.settle(*request.AtLeast)
	} else {
		q.mtdf(s.team.workers[0].firstGuess(p, request.Guess))
	}
	return q.result()
}

// Line is the best play from p, given p's result, as far as it is cheap to find before ctx ends.
func (s *Solver) Line(ctx context.Context, p position.Position, result Result) []position.Move {
	const budget = 8000
	if result.Move == position.NoMove {
		return nil
	}
	line := []position.Move{result.Move}
	s.begin(ctx, p, budget)
	margin := -result.Lower
	for p = p.Play(result.Move); result.Exact() && !p.Over() && s.table.unmoved == 0; margin = -margin {
		move, ok := s.team.workers[0].keeper(p, margin)
		if !ok {
			break
		}
		line = append(line, move)
		p = p.Play(move)
	}
	return line
}

// turnTo forgets what was proved on another game or size.
func (s *Solver) turnTo(p position.Position) {
	if r := rulesOf(p); *r != s.rules {
		s.Clear()
		if s.rules, s.table.hashed = *r, ^bitboard(0); p.Game() == position.Towers {
			s.table.hashed = 0
		}
	}
	s.table.used = true
}

func (s *Solver) begin(ctx context.Context, p position.Position, maxNodes uint64) {
	s.turnTo(p)
	s.team.reset(ctx, maxNodes)
	for _, w := range s.team.workers {
		w.reset(&s.rules)
	}
}

func (s *Solver) nodes() uint64 {
	var sum uint64
	for _, w := range s.team.workers {
		sum += w.nodes
	}
	return sum
}
