// Package solved gives positions with the exact margin of each move: the truth that graders, puzzles and learners
// are held to.
package solved

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"example.com/foothold/position"
	"example.com/foothold/search/book"
	"example.com/foothold/search/solver"
)

// ErrTooHard is a position that was not solved within its nodes.
var ErrTooHard = errors.New("the position is too hard to solve")

// Move is a move, and its maker's final margin if both sides play perfectly after it.
type Move struct {
	Move   position.Move `json:"move"`
	Margin int           `json:"margin"`
}

// Position is an unfinished position with all of its moves solved.
type Position struct {
	Position position.Position
	// Moves is best first. Equal ones are in the order of [position.Position.Moves].
	Moves []Move
}

// Label solves each move of an unfinished position, or finds it in the book, whose margins are proved too.
// Unless maxNodes is 0, it limits them all together.
func Label(ctx context.Context, exact *solver.Solver, p position.Position, maxNodes uint64) (Position, error) {
	labelled := Position{Position: p}
	request := solver.Request{MaxNodes: maxNodes}
	for _, move := range p.Moves() {
		next := p.Play(move)
		margin, _, known := book.Lookup(next)
		if !known {
			reply := exact.Solve(ctx, next, request)
			if !reply.Exact() {
				return Position{}, cmp.Or(context.Cause(ctx), ErrTooHard)
			}
			margin = reply.Lower
			if maxNodes > 0 {
				request.MaxNodes -= min(reply.Nodes, request.MaxNodes-1) // 0 would be no limit.
			}
		}
		labelled.Moves = append(labelled.Moves, Move{move, -margin})
	}
	slices.SortStableFunc(labelled.Moves, func(a, b Move) int { return b.Margin - a.Margin })
	return labelled, nil
}

// Margin is the mover's at the end of perfect play.
func (p Position) Margin() int { return p.Moves[0].Margin }

// Loss is the cells that a legal move gives away.
func (p Position) Loss(move position.Move) int {
	i := slices.IndexFunc(p.Moves, func(m Move) bool { return m.Move == move })
	return p.Margin() - p.Moves[i].Margin
}

// Best is every move that gives nothing away.
func (p Position) Best() []position.Move {
	return p.movesWhere(func(m Move) bool { return m.Margin == p.Margin() })
}

// Sound is every move that keeps the result: a win, a draw, or in a lost position a loss.
func (p Position) Sound() []position.Move {
	return p.movesWhere(func(m Move) bool { return cmp.Compare(m.Margin, 0) == cmp.Compare(p.Margin(), 0) })
}

// Matters reports whether some move gives away cells.
func (p Position) Matters() bool { return len(p.Best()) < len(p.Moves) }

// Decisive reports whether some move gives away a win or a draw.
func (p Position) Decisive() bool { return len(p.Sound()) < len(p.Moves) }

func (p Position) movesWhere(is func(Move) bool) (moves []position.Move) {
	for _, m := range p.Moves {
		if is(m) {
			moves = append(moves, m.Move)
		}
	}
	return moves
}
