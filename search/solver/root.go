package solver

import (
	"cmp"
	"slices"
	"sync"

	"example.com/foothold/position"
)

// root holds the bounds proved for each move of the position being solved.
type root struct {
	position position.Position
	mutex    sync.Mutex
	// moves is kept with the most promising first.
	moves []rootMove
}

type rootMove struct {
	move position.Move
	// after is only for Çotanak.
	after        node
	lower, upper int
}

func (w *worker) newRoot(p position.Position, only position.Bitboard, guess int) *root {
	moves := []position.Move{position.Pass}
	if legal := p.Placements(); legal != 0 {
		moves = slices.Collect(distinct(p, cmp.Or(only&legal, legal)).Cells())
	}
	r := &root{position: p, moves: make([]rootMove, 0, len(moves))}
	for _, move := range moves {
		if p.Game() == position.Towers {
			lower, upper := Bounds(p.Play(move))
			r.moves = append(r.moves, rootMove{move: move, lower: -upper, upper: -lower})
			continue
		}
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

// testRoot records in r whether some move reaches beta, unless the worker is halted first.
func (w *worker) testRoot(r *root, beta int) {
	w.halted, w.rootBeta = false, beta
	if r.position.Game() == position.Towers {
		w.testTowersRoot(r, beta)
	} else {
		w.testCotanakRoot(r, beta)
	}
}

func (w *worker) testCotanakRoot(r *root, beta int) {
	open := r.open(beta)
	for i, m := range open {
		w.enter(0, m.move, len(open)-i, len(open))
		bound := w.proveMove(m.after, beta)
		if w.halted {
			return
		}
		w.keepRootLemma(m.after.lemma(-bound, 1-beta, 0))
		if r.record(m.move, beta, bound); bound >= beta {
			return
		}
	}
}

// testTowersRoot leaves the order to the search, which also refutes several moves at a time.
func (w *worker) testTowersRoot(r *root, beta int) {
	var open bitboard
	for _, m := range r.open(beta) {
		open |= m.move.Bit()
	}
	if open == 0 {
		return // Another worker has refuted them all. A forced pass is never tested, as its bounds meet.
	}
	result := w.proveTowers(towersNode{own: r.position.Own(), enemy: r.position.Enemy(), beta: beta}, open, 0)
	if w.halted {
		return
	}
	if f := &w.frames[0]; result.bound >= beta {
		open = f.winner.Bit()
		w.keepRootLemma(Lemma{First: f.own | open, Second: f.afterWinner.zone, Lower: result.bound, Upper: unbounded})
	}
	for move := range open.Cells() {
		r.record(move, beta, result.bound)
	}
}

// keeper finds a move that keeps a position's known margin, if the budget allows.
func (w *worker) keeper(p position.Position, margin int) (position.Move, bool) {
	r := w.newRoot(p, 0, margin)
	if r.result().Lower < margin {
		w.testRoot(r, margin)
	}
	result := r.result()
	return result.Move, result.Lower >= margin
}
