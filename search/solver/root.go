package solver

import (
	"cmp"
	"slices"
	"sync"

	"example.com/foothold/position"
)

// root holds the bounds proved for each move of the position being solved.
type root struct {
	mutex sync.Mutex
	// moves is kept with the most promising first.
	moves []rootMove
}

type rootMove struct {
	move         position.Move
	after        node
	lower, upper int
}

func (w *worker) newRoot(p position.Position, only position.Bitboard, guess int) *root {
	moves := []position.Move{position.Pass}
	if legal := p.Placements(); legal != 0 {
		moves = slices.Collect(distinct(p, cmp.Or(only&legal, legal)).Cells())
	}
	r := &root{}
	for _, move := range moves {
		after := nodeOf(p.Play(move))
		after.rank = w.rules.rank(&after, 1-guess)
		r.moves = append(r.moves, rootMove{move, after, -after.upper, -after.lower})
	}
	slices.SortStableFunc(r.moves, func(a, b rootMove) int { return a.after.rank - b.after.rank })
	w.nodes += uint64(len(moves))
	return r
}

// result is what the moves' bounds add up to. No worker may be running.
func (r *root) result() Result {
	surest := slices.MaxFunc(r.moves, func(a, b rootMove) int { return a.lower - b.lower })
	boldest := slices.MaxFunc(r.moves, func(a, b rootMove) int { return a.upper - b.upper })
	return Result{Lower: surest.lower, Upper: boldest.upper, Move: surest.move}
}

// open is the moves that may yet reach beta.
func (r *root) open(beta int) []rootMove {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return slices.DeleteFunc(slices.Clone(r.moves), func(m rootMove) bool { return m.upper < beta })
}

// record keeps the bound that a test of one move against beta gave.
func (r *root) record(move position.Move, beta, bound int) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	i := slices.IndexFunc(r.moves, func(m rootMove) bool { return m.move == move })
	m := &r.moves[i]
	if bound < beta {
		m.upper = min(m.upper, bound)
		return
	}
	m.lower = max(m.lower, bound)
	promoted := *m
	copy(r.moves[1:], r.moves[:i])
	r.moves[0] = promoted
}

// proveMove bounds the margin of the side whose move led to a node.
func (w *worker) proveMove(after node, beta int) int {
	w.top = after
	w.top.bucket = w.table.bucket(&after)
	return -w.prove(&w.top, 1-beta, w.room)
}

func (w *worker) testRoot(r *root, beta int) {
	w.halted = false
	for _, m := range r.open(beta) {
		bound := w.proveMove(m.after, beta)
		if w.halted {
			return
		}
		r.record(m.move, beta, bound)
		if bound >= beta {
			break
		}
	}
	w.team.answered.Store(true)
}

// keeper finds a move that keeps a position's known margin, if the budget allows.
func (w *worker) keeper(p position.Position, margin int) (position.Move, bool) {
	for _, m := range w.newRoot(p, 0, margin).moves {
		if bound := w.proveMove(m.after, margin); !w.halted && bound >= margin {
			return m.move, true
		}
	}
	return position.NoMove, false
}
