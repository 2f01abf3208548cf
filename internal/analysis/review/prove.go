package review

import (
	"context"
	"math"

	"example.com/foothold/position"
	"example.com/foothold/search/book"
	"example.com/foothold/search/solver"
)

// work is a reviewer with an allowance of nodes for its proofs.
type work struct {
	Reviewer
	allowed, spent int64
}

// lookUp is what is proved of an unfinished position with no search.
func lookUp(p position.Position) Finding {
	if margin, best, _ := book.Lookup(p); best != 0 {
		return Finding{Lower: margin, Upper: margin, Rival: best.First(), Sure: true}
	}
	f := Finding{Rival: p.Moves()[0]}
	f.Lower, f.Upper = solver.Bounds(p)
	if g, _ := book.LookupTowers(p); g.Holds && g.Margin > f.Lower {
		f.Lower = g.Margin
		if g.Moves != 0 {
			f.Rival, f.Sure = g.Moves.First(), true
		}
	}
	most := f.Lower
	for _, move := range p.Moves() {
		g, _ := book.LookupTowers(p.Play(move))
		if !g.Holds {
			return f
		}
		most = max(most, -g.Margin)
	}
	f.Upper = min(f.Upper, most)
	return f
}

// ask runs the solver for so many nodes, or as many as are left.
func (w *work) ask(ctx context.Context, p position.Position, request solver.Request, nodes int64) solver.Result {
	request.MaxNodes = uint64(max(1, min(nodes, w.allowed-w.spent)))
	result := w.Engine.Solve(ctx, p, request)
	w.spent += int64(result.Nodes)
	return result
}

// solve tries for a position's exact score, and a move that keeps it.
func (w *work) solve(ctx context.Context, p position.Position, guess int, nodes int64) Finding {
	f := lookUp(p)
	if f.settled() {
		return f
	}
	result := w.ask(ctx, p, solver.Request{Guess: guess}, nodes)
	if result.Lower >= f.Lower {
		f.Lower, f.Rival, f.Sure = result.Lower, result.Move, true
	}
	f.Upper = min(f.Upper, result.Upper)
	return f
}

// climb asks whether one of the other moves beats the best so far, until none does or the nodes run out.
// That is cheaper than finding their own scores. Once proofs are dear, an estimate lets it skip some rungs.
func (w *work) climb(ctx context.Context, p position.Position, others position.Bitboard, f Finding) Finding {
	guess := f.Lower
	if w.spent > w.Nodes && !f.settled() {
		guess = int(math.Round(w.estimate(ctx, p, others, w.Nodes/rivalShare).Score))
	}
	for !f.settled() && w.spent < w.allowed {
		beta := f.Lower
		if f.Sure {
			beta++
		}
		beta = max(beta, min(guess, f.Upper))
		result := w.ask(ctx, p, solver.Request{Moves: others, AtLeast: &beta, Guess: beta}, w.allowed)
		f.Upper = min(f.Upper, max(f.Lower, result.Upper))
		if result.Lower >= beta {
			f.Lower, f.Rival, f.Sure = result.Lower, result.Move, true
		} else if !result.Settles(beta) || beta == f.Lower {
			break // The nodes have run out, or the findings that the caller brought are false.
		}
	}
	return f
}

// accuse tries to prove that the move played is a mistake, if its rival seems well above the most that it can get.
// That is far cheaper than the position's score, and it catches a move that the estimates overrate.
func (w *work) accuse(ctx context.Context, p position.Position, rival Scored, f, after Finding) Finding {
	played := -after.Lower
	beta := played + 1
	for !isMistake(float64(played), float64(beta), true) {
		beta++
	}
	hope := rival.Score
	if after.exact() {
		hope = max(hope, float64(played)+f.Lead)
	}
	if f.Lower >= beta || f.Upper < beta || hope < float64(beta)-mistakeLoss+suspectLead {
		return f
	}
	spare := work{Reviewer: w.Reviewer, allowed: spareUnits * w.Nodes}
	result := spare.ask(ctx, p, solver.Request{Moves: rival.Move.Bit(), AtLeast: &beta, Guess: beta}, spare.allowed)
	if result.Lower > f.Lower {
		f.Lower, f.Rival, f.Sure = result.Lower, rival.Move, true
	}
	if result.Upper < beta && after.exact() {
		f.Lead = min(f.Lead, float64(result.Upper-played))
	}
	return f
}
