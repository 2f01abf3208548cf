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
	// moves is kept with the most promising first.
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

// NewRoot is an unfinished game's root. If only holds a legal placement, the others are left out.
func (t *Team) NewRoot(p position.Position, only position.Bitboard, guess int) *Root {
	legal := p.Placements()
	moves := t.Workers[0].RootMoves(p, cmp.Or(only&legal, legal), guess)
	t.First().Nodes += uint64(len(moves))
	return &Root{Position: p, moves: moves}
}

// Known is what the moves' bounds add up to, with a move that makes sure of the lower. No worker may be running.
func (r *Root) Known() RootMove {
	surest := slices.MaxFunc(r.moves, func(a, b RootMove) int { return a.Lower - b.Lower })
	boldest := slices.MaxFunc(r.moves, func(a, b RootMove) int { return a.Upper - b.Upper })
	return RootMove{surest.Move, surest.Lower, boldest.Upper}
}

// Open is the moves that may yet reach beta.
func (r *Root) Open(beta int) []RootMove {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return slices.DeleteFunc(slices.Clone(r.moves), func(m RootMove) bool { return m.Upper < beta })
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
	r := t.NewRoot(p, 0, margin)
	if r.Known().Lower < margin {
		testRoot(t.Workers[0], r, margin)
	}
	known := r.Known()
	return known.Move, known.Lower >= margin
}

// Reaches reports whether one of a position's root moves reaches beta. It is false if the worker is halted first.
func Reaches(w Worker, p position.Position, m RootMove, beta int) bool {
	if !m.leavesOpen(beta) {
		return m.Lower >= beta
	}
	r := &Root{Position: p, moves: []RootMove{m}}
	return testRoot(w, r, beta) && r.Known().Lower >= beta
}

func testRoot(w Worker, r *Root, beta int) (finished bool) {
	t := w.State()
	t.Halted, t.Beta = false, beta
	w.TestRoot(r, beta)
	return !t.Halted
}
