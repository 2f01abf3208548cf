// Package proof runs the solver for people: on a position and each of its moves, on a suite, or as a long proof
// that is kept in a journal, split into shards and certified.
package proof

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"example.com/foothold/position"
	"example.com/foothold/search/solver"
)

var errOutOfTime = errors.New("the time ran out")

// Prover is a solver, and the question that it is asked of each position.
type Prover struct {
	Solver *solver.Solver
	// AtLeast, if not nil, asks only whether the margin reaches it.
	AtLeast *int
	// EveryMove asks the same of each move.
	EveryMove bool
	// Limit, if not nil, is the time for a position or a shard.
	Limit *time.Duration
	// Info gets a line whenever more is known.
	Info io.Writer

	onLemma func(solver.Lemma)
}

// Solve returns what it has even with an error, which says why that is not all.
func (r *Prover) Solve(ctx context.Context, p position.Position) (Solution, error) {
	ctx, cancel := r.limit(ctx)
	defer cancel()
	result := r.run(ctx, p, solver.Request{AtLeast: r.AtLeast, Progress: func(known solver.Result) {
		r.infof("lower %d upper %d %v", known.Lower, known.Upper, effortOf(known))
	}})
	found := Solution{FEN: p.String(), Status: r.status(result), Bounds: boundsOf(result), AtLeast: r.AtLeast}
	found.Line, found.Effort = []position.Move{}, effortOf(result)
	if result.Move != position.NoMove {
		found.BestMove = &result.Move
	}
	if result.Exact() {
		found.Line = append(found.Line, r.Solver.Line(ctx, p, result)...)
	}
	finished := found.Status != unsolved
	if r.EveryMove {
		finished = r.solveMoves(ctx, p, &found) && finished
	}
	if !finished {
		return found, unfinished(ctx)
	}
	return found, nil
}

func (r *Prover) solveMoves(ctx context.Context, p position.Position, found *Solution) (finished bool) {
	finished = true
	for _, move := range p.Moves() {
		result := r.run(ctx, p, solver.Request{Moves: move.Bit(), Guess: found.Upper, AtLeast: r.AtLeast})
		result.Upper = min(result.Upper, found.Upper)
		if move == *found.BestMove {
			result.Lower = max(result.Lower, found.Lower)
		}
		found.add(result)
		found.Moves = append(found.Moves, MoveBounds{move, boundsOf(result)})
		finished = finished && r.status(result) != unsolved
		if ctx.Err() == nil {
			r.infof("move %v %v %v", move, boundsOf(result), found.Effort)
		}
	}
	slices.SortFunc(found.Moves, func(a, b MoveBounds) int {
		return cmp.Or(b.Lower-a.Lower, cmp.Compare(a.Move.String(), b.Move.String()))
	})
	return finished
}

func (r *Prover) status(result solver.Result) string {
	switch {
	case r.AtLeast != nil && result.Settles(*r.AtLeast):
		return settled
	case result.Exact():
		return solved
	default:
		return unsolved
	}
}

func (r *Prover) run(ctx context.Context, p position.Position, request solver.Request) solver.Result {
	request.OnLemma, request.OnStatus = r.onLemma, r.showStatus
	return r.Solver.Solve(ctx, p, request)
}

// showStatus gives each move of the line in hand with how many of its position's moves are behind it.
func (r *Prover) showStatus(status solver.Status) {
	var path strings.Builder
	for _, branch := range status.Path {
		fmt.Fprintf(&path, " %v %d/%d", branch.Move, branch.Refuted+1, branch.Total)
	}
	r.infof("testing %d nodes %d time %d at%s", status.AtLeast, status.Nodes, status.Elapsed.Milliseconds(), &path)
}

func (r *Prover) infof(format string, args ...any) { fmt.Fprintf(r.Info, "info "+format+"\n", args...) }

func (r *Prover) limit(ctx context.Context) (context.Context, context.CancelFunc) {
	if r.Limit == nil {
		return context.WithCancel(ctx)
	}
	return context.WithTimeoutCause(ctx, *r.Limit, errOutOfTime)
}

func unfinished(ctx context.Context) error {
	return fmt.Errorf("the proof is unfinished: %w", context.Cause(ctx))
}
