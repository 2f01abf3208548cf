// Package solver finds the exact final margin of a position under perfect play.
//
// It narrows the margin with null-window proofs. Every bound and reduction that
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
	table   *table
	team    *team
	workers []*worker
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
	// Yield makes way for other threads often, so that whoever would end ctx gets to run at once.
	Yield bool
	// Progress, if not nil, is called each time a bound improves, on the caller's goroutine.
	Progress func(Result)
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
		s.workers = append(s.workers, &worker{table: table, team: s.team})
	}
	return s, nil
}

// Clear forgets everything, so that the solver works as a new one would.
func (s *Solver) Clear() {
	s.table.clear()
	for _, w := range s.workers {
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
	s.team.yield = request.Yield
	s.table.nextGeneration()
	q := inquiry{s, s.workers[0].newRoot(p, request.Moves, request.Guess), start, request.Progress}
	q.pursue(request.Guess)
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
		move, ok := s.workers[0].keeper(p, margin)
		if !ok {
			break
		}
		line = append(line, move)
		p = p.Play(move)
	}
	return line
}

func (s *Solver) begin(ctx context.Context, p position.Position, maxNodes uint64) {
	if r := rulesOf(p); *r != s.rules {
		s.Clear()
		s.rules = *r
	}
	s.table.used = true
	s.team.reset(ctx, maxNodes)
	for _, w := range s.workers {
		w.reset(&s.rules)
	}
}

func (s *Solver) nodes() uint64 {
	var sum uint64
	for _, w := range s.workers {
		sum += w.nodes
	}
	return sum
}
