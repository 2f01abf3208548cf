package search

import (
	"example.com/foothold/eval"
	"example.com/foothold/position"
)

// iterate searches the moves to a depth, and leaves the best multiPV of them
// first, each with its score and line. If it is stopped, they stay ranked by
// the latest that is known of each.
func (w *worker) iterate(p position.Position, moves []rootMove, depth, multiPV int) {
	lines := min(multiPV, len(moves))
	if depth == 1 {
		lines = len(moves) // It costs no more, and orders the next iteration.
	}
	for i := range moves {
		m := &moves[i]
		switch {
		case m.proven:
		case i < lines:
			w.aspirationSearch(p, m, depth)
		default:
			w.scout(p, m, depth, moves[lines-1].appeal()-m.bias)
		}
		if w.stopped {
			rank(moves[:max(i, lines)])
			return
		}
		rank(moves[:i+1])
	}
}

// aspirationSearch scores a move, first in a narrow window about its last score.
func (w *worker) aspirationSearch(p position.Position, m *rootMove, depth int) {
	alpha, beta, width := -infinity, infinity, eval.Cell/2
	if depth > 3 && m.score > -infinity {
		alpha, beta = m.score-width, m.score+width
	}
	for ; ; width *= 2 {
		score := -w.search(p.Play(m.move), depth-1, 1, -beta, -alpha)
		switch {
		case w.stopped:
			return
		case score <= alpha:
			alpha = max(score-width, -infinity)
		case score >= beta:
			beta = min(score+width, infinity)
		default:
			m.score, m.line = score, w.stack[1].line.after(m.move)
			return
		}
	}
}

// scout scores a move only if it beats the floor.
func (w *worker) scout(p position.Position, m *rootMove, depth, floor int) {
	m.score = -infinity
	score := w.searchLater(p.Play(m.move), depth-1, 0, 1, floor, infinity)
	if score > floor && !w.stopped {
		m.score, m.line = score, w.stack[1].line.after(m.move)
	}
}
