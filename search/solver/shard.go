package solver

import (
	"context"
	"math"

	"example.com/foothold/eval"
	"example.com/foothold/position"
	"example.com/foothold/search/solver/internal/proof"
)

// Job is a test of whether the mover's margin reaches AtLeast.
type Job struct {
	Position position.Position
	AtLeast  int
}

// Jobs splits a proof into tests that can be run apart. It guesses the margin, and follows one move
// of the side that should succeed and all of the other's. With atLeast nil, it does so for both sides.
// The same call gives the same jobs on every machine.
//
// A solver that recalls the jobs' lemmas has little left to do.
// Where a guess was wrong, it does the missing work itself.
func Jobs(ctx context.Context, p position.Position, atLeast *int) ([]Job, error) {
	// Lemmas would change the order of the moves, so this solver has none.
	s, err := newSolver(0, 1)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	s.begin(ctx, p, 0)
	w := s.team.Workers[0]
	guess, careful := w.CarefulGuess(p)
	if !careful && !p.Over() {
		guess = int(math.Round(float64(eval.Estimate(p)) / eval.Cell))
		// A short proof's bounds can correct a poor estimate.
		const short = 4 << 20
		known := s.Solve(ctx, p, Request{Guess: guess, MaxNodes: short})
		guess = min(max(guess, known.Lower), known.Upper)
		s.Clear()
		s.begin(ctx, p, 0)
	}
	var jobs []Job
	if atLeast != nil {
		jobs = split(ctx, w, Job{p, *atLeast}, guess >= *atLeast)
	} else {
		jobs = append(split(ctx, w, Job{p, guess}, true), split(ctx, w, Job{p, guess + 1}, false)...)
	}
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	return jobs, nil
}

// split expands a test ply by ply. In the jobs that it returns, the side that should succeed is to move.
func split(ctx context.Context, w proof.Worker, whole Job, moverSucceeds bool) []Job {
	const enough = 100
	jobs := []Job{whole}
	for ; len(jobs) > 0 && (len(jobs) < enough || !moverSucceeds); moverSucceeds = !moverSucceeds {
		var next []Job
		seen := map[position.Position]bool{}
		for _, job := range jobs {
			if ctx.Err() != nil {
				return nil
			}
			for _, move := range movesToFollow(w, job, moverSucceeds) {
				after := job.Position.Play(move)
				if !seen[after] {
					seen[after], next = true, append(next, Job{after, 1 - job.AtLeast})
				}
			}
		}
		jobs = next
	}
	return jobs
}

// movesToFollow is the move that a search would try first, or all of them. It is none if the bounds settle the test.
func movesToFollow(w proof.Worker, job Job, onlyFirst bool) (moves []position.Move) {
	p := job.Position
	lower, upper := Bounds(p)
	if p.Over() || (Result{Lower: lower, Upper: upper}).Settles(job.AtLeast) {
		return nil
	}
	if onlyFirst {
		first := w.FirstChoice(p, job.AtLeast)
		if first == position.NoMove {
			return nil
		}
		return []position.Move{first}
	}
	for _, m := range w.RootMoves(p, p.Placements()) {
		moves = append(moves, m.Move)
	}
	return moves
}
