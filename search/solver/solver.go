// Package solver finds the exact final margin of a position under perfect play.
//
// It narrows the margin with null-window tests, as MTD(f) does. Every bound and reduction that
// a proof uses is exact, and the table holds whole keys, so estimates and chance
// affect only how long a proof takes.
package solver

import (
	"context"
	"time"

	"example.com/foothold/position"
	"example.com/foothold/search/solver/internal/cotanak"
	"example.com/foothold/search/solver/internal/proof"
	"example.com/foothold/search/solver/internal/towers"
)

// Solver keeps what it has proved from one call to the next. It serves one caller at a time.
type Solver struct {
	team *proof.Team
	// game and size are what the team is set to. The size is 0 until the first call.
	game position.Game
	size int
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
	team, err := proof.NewTeam(bytes, threads)
	if err != nil {
		return nil, err
	}
	return &Solver{team: team}, nil
}

// Clear forgets everything, so that the solver works as a new one would.
func (s *Solver) Clear() { s.team.Clear() }

// Close frees the table. The solver cannot be used afterwards.
func (s *Solver) Close() { s.team.Close() }

// HashFull is the share of the table in use, in thousandths.
func (s *Solver) HashFull() int { return s.team.Table.Permille() }

// Bounds is the least and the most that the mover's final margin can be.
// It does no search. The two meet well before the end of most games.
func Bounds(p position.Position) (lower, upper int) {
	switch p.Game() {
	case position.Cotanak:
		lower, upper = cotanak.Bounds(p)
	case position.Towers:
		lower, upper = towers.Bounds(p)
	}
	return lower, upper
}

// Solve works until the margin is exact, ctx ends or the request's nodes are spent.
func (s *Solver) Solve(ctx context.Context, p position.Position, request Request) Result {
	start := time.Now()
	if p.Over() {
		return Result{Lower: p.Margin(), Upper: p.Margin(), Move: position.NoMove}
	}
	s.begin(ctx, p, request.MaxNodes)
	s.team.Yield = request.Yield
	s.team.Table.NextGeneration()
	tests := proof.Tests{Team: s.team, Root: s.team.NewRoot(p, request.Moves)}
	result := func() Result {
		known := tests.Root.Known()
		return Result{known.Lower, known.Upper, known.Move, s.team.Nodes(), time.Since(start)}
	}
	if request.Progress != nil {
		tests.OnAnswer = func() { request.Progress(result()) }
	}
	if request.OnLemma != nil {
		s.team.OnLemma = func(lemma proof.Lemma) { request.OnLemma(Lemma(lemma)) }
	}
	if request.OnStatus != nil {
		s.report(start, request.OnStatus)
	}
	switch {
	case request.AtLeast != nil:
		tests.Settle(*request.AtLeast)
	case request.Guess != 0:
		tests.MTDF(request.Guess)
	default:
		tests.MTDF(s.team.Workers[0].FirstGuess(p))
	}
	return result()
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
	for p = p.Play(result.Move); result.Exact() && !p.Over() && !s.team.Table.Growing(); margin = -margin {
		move, ok := s.team.Keeper(p, margin)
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
	if p.Game() == s.game && p.Size() == s.size && s.size != 0 {
		return
	}
	s.game, s.size = p.Game(), p.Size()
	switch s.game {
	case position.Cotanak:
		cotanak.Take(s.team, p)
	case position.Towers:
		towers.Take(s.team, p)
	}
}

func (s *Solver) begin(ctx context.Context, p position.Position, maxNodes uint64) {
	s.turnTo(p)
	s.team.Begin(ctx, maxNodes)
}
