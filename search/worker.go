package search

import (
	"example.com/foothold/eval"
	"example.com/foothold/position"
)

// worker is one thread of the principal variation search.
type worker struct {
	meter
	table   *table
	history history
	// fullWidth turns off all pruning that could change a score.
	fullWidth bool
	selDepth  int
	stack     [maxDepth + 2]frame
}

// frame is a ply's working space, allocated once.
type frame struct {
	moves moveList
	line  variation
}

func (w *worker) forget() { w.history = history{} }

// search is the mover's score, looking depth plies ahead. A score outside
// the window from alpha to beta is only a bound.
func (w *worker) search(p position.Position, depth, ply, alpha, beta int) int {
	here := &w.stack[ply]
	here.line.length = 0
	if w.count() {
		return 0
	}
	w.selDepth = max(w.selDepth, ply)
	own, enemy := p.BothPlacements()
	if own|enemy == 0 {
		return eval.Cell * p.Margin()
	}
	if depth <= 0 {
		return eval.Estimate(p)
	}

	key := keyOf(p)
	known := w.table.probe(key)
	if beta-alpha == 1 && known.depth() >= depth && known.settles(beta) {
		return known.score()
	}
	merits := &w.history[p.Turn()]
	if known != 0 && own.Has(known.move()) {
		here.moves.count = 0
		if rest := own &^ known.move().Bit(); rest != 0 {
			here.moves.fill(rest, merits)
		}
		here.moves.add(known.move(), 2*maxMerit)
	} else {
		here.moves.fill(own, merits)
	}

	best, bestMove, kind := -infinity, position.NoMove, atMost
	var tried position.Bitboard
	for move := here.moves.next(); move != position.NoMove; move = here.moves.next() {
		score := w.searchMove(p.Play(move), depth-1, ply+1, alpha, beta, tried == 0)
		if w.stopped {
			return 0
		}
		if score > best {
			best, bestMove = score, move
		}
		if score >= beta {
			kind = atLeast
			merits.reward(move, depth)
			for ; tried != 0; tried &= tried - 1 {
				merits.punish(tried.First(), depth)
			}
			break
		}
		if score > alpha {
			alpha, kind = score, exactly
			here.line.set(move, &w.stack[ply+1].line)
		}
		tried |= move.Bit()
	}
	w.table.store(key, best, bestMove, depth, kind)
	return best
}

// searchMove scores the move that led to child. All but the first must beat a null window before they get a full one.
func (w *worker) searchMove(child position.Position, depth, ply, alpha, beta int, first bool) int {
	if !first && depth > 0 && beta-alpha > 1 {
		if score := -w.search(child, depth, ply, -alpha-1, -alpha); score <= alpha || score >= beta {
			return score
		}
	}
	return -w.search(child, depth, ply, -beta, -alpha)
}
