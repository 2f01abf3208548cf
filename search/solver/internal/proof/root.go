package proof

import (
	"cmp"
	"slices"
	"sync"

	"example.com/foothold/position"
)

// Root holds the bounds proved for each move of the position being solved.
type Root struct {
	Position position.Position
	mutex    sync.Mutex
	// moves is kept with the latest success first.
	moves []RootMove
}

// RootMove is a move, and bounds on the margin of the side that plays it.
type RootMove struct {
	Move         position.Move
	Lower, Upper int
}

// MovesOf lists some placements. For none it lists a pass.
func MovesOf(placements position.Bitboard) []position.Move {
	if placements == 0 {
		return []position.Move{position.Pass}
	}
	return slices.Collect(placements.Cells())
}

// BoundMoves lists some placements, or a pass, with what a game's bounds say of each.
func BoundMoves(p position.Position, placements bitboard, bounds func(position.Position) (int, int)) []RootMove {
	moves := make([]RootMove, 0, placements.Count()+1)
	for _, move := range MovesOf(placements) {
		lower, upper := bounds(p.Play(move))
		moves = append(moves, RootMove{Move: move, Lower: -upper, Upper: -lower})
	}
	return moves
}

// NewRoot is an unfinished game's root. If only holds a legal placement, the others are left out.
func (t *Team) NewRoot(p position.Position, only position.Bitboard) *Root {
	legal := p.Placements()
	moves := t.Workers[0].RootMoves(p, cmp.Or(only&legal, legal))
	t.First().Nodes += uint64(len(moves))
	return &Root{Position: p, moves: moves}
}

// Known is what the moves' bounds add up to, with a move that makes sure of the lower. No worker may be running.
func (r *Root) Known() RootMove {
	surest := slices.MaxFunc(r.moves, func(a, b RootMove) int { return a.Lower - b.Lower })
	boldest := slices.MaxFunc(r.moves, func(a, b RootMove) int { return a.Upper - b.Upper })
	return RootMove{surest.Move, surest.Lower, boldest.Upper}
}

// Open is the placements that may yet reach beta.
func (r *Root) Open(beta int) (open position.Bitboard) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, m := range r.moves {
		if m.Upper >= beta {
			open |= m.Move.Bit()
		}
	}
	return open
}

// Record keeps the bound that a test of one move against beta gave.
func (r *Root) Record(move position.Move, beta, bound int) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	i := slices.IndexFunc(r.moves, func(m RootMove) bool { return m.Move == move })
	m := &r.moves[i]
	if bound < beta {
		m.Upper = min(m.Upper, bound)
		return
	}
	m.Lower = max(m.Lower, bound)
	promoted := *m
	copy(r.moves[1:], r.moves[:i])
	r.moves[0] = promoted
}

// Keeper finds a move that keeps a position's known margin, on one thread and if the nodes allow.
func (t *Team) Keeper(p position.Position, margin int) (position.Move, bool) {
	return Winner(t.Workers[0], p, t.NewRoot(p, 0).moves, margin)
}

// Winner finds one of some moves that reaches beta. There is none if the worker is halted first.
func Winner(w Worker, p position.Position, moves []RootMove, beta int) (position.Move, bool) {
	r := &Root{Position: p, moves: moves}
	if r.Known().leavesOpen(beta) {
		testRoot(w, r, beta)
	}
	return r.Known().Move, r.Known().Lower >= beta
}

func testRoot(w Worker, r *Root, beta int) (finished bool) {
	t := w.State()
	t.Halted, t.Beta = false, beta
	w.TestRoot(r, beta)
	return !t.Halted
}
