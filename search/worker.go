package search

import (
	"example.com/foothold/eval"
	"example.com/foothold/eval/network"
	"example.com/foothold/position"
)

// worker is one thread of the principal variation search.
type worker struct {
	meter
	table   *table
	history history
	// evaluator is nil on the boards that have only the hand-written evaluation.
	evaluator *network.Evaluator
	// fullWidth turns off all pruning that could change a score.
	fullWidth bool
	selDepth  int
	stack     [maxDepth + 2]frame
	promises  [network.Cells]int32
}

// frame is a ply's working space, allocated once.
type frame struct {
	moves moveList
	line  variation
	view  network.View
	// viewed is whether view is of this ply's position.
	viewed bool
}

// search is the mover's score, looking depth plies ahead. A score outside
// the window from alpha to beta is only a bound.
func (w *worker) search(p position.Position, depth, ply, alpha, beta int) int {
	here := &w.stack[ply]
	here.line.length, here.viewed = 0, false
	if w.count() {
		return 0
	}
	w.selDepth = max(w.selDepth, ply)
	own, enemy := p.BothPlacements()
	if own|enemy == 0 {
		return eval.Cell * p.Margin()
	}
	if depth <= 0 && w.evaluator == nil {
		return eval.Estimate(p)
	}
	key := keyOf(p)
	known := w.table.probe(key)
	if known == 0 && w.evaluator != nil {
		known = w.table.store(key, w.view(p, here).Score, position.NoMove, 0, exactly)
	}
	switch {
	case depth <= 0 && known.depth() == 0:
		return known.score()
	case beta-alpha == 1 && w.tableCutoff(known, depth, beta):
		return known.score()
	case depth <= 0:
		return w.view(p, here).Score
	}
	hint := position.NoMove
	if known != 0 {
		hint = known.move()
	}
	score, move := w.searchMoves(p, own, hint, depth, ply, alpha, beta)
	if !w.stopped {
		w.table.store(key, score, move, depth, boundOf(score, alpha, beta))
	}
	return score
}

// searchMoves tries the table's move before it spends any time on ordering the rest.
func (w *worker) searchMoves(p position.Position, unlisted position.Bitboard, hint position.Move, depth, ply, alpha, beta int) (best int, bestMove position.Move) {
	here := &w.stack[ply]
	here.moves.count = 0
	if unlisted == 0 {
		here.moves.add(position.Pass, 0)
	} else if unlisted.Has(hint) {
		here.moves.add(hint, 0)
		unlisted &^= hint.Bit()
	}
	best = -infinity
	for tried := position.Bitboard(0); here.moves.count > 0 || unlisted != 0; {
		if here.moves.count == 0 {
			w.list(p, unlisted, here)
			unlisted = 0
		}
		move, priority := here.moves.next()
		var score int
		if tried == 0 {
			score = -w.search(p.Play(move), depth-1, ply+1, -beta, -alpha)
		} else if reduction, worthALook := w.reduction(depth, -priority); worthALook {
			score = w.searchLater(p.Play(move), depth-1, reduction, ply+1, alpha, beta)
		} else {
			break
		}
		if w.stopped {
			break
		}
		if score > best {
			best, bestMove = score, move
		}
		if score >= beta {
			w.history[p.Turn()].learn(move, tried, depth)
			break
		}
		if score > alpha {
			alpha = score
			here.line.set(move, &w.stack[ply+1].line)
		}
		tried |= move.Bit()
	}
	return best, bestMove
}

// searchLater scores a move after the first, which led to child. It must beat
// alpha in a reduced search, and then in a null window, before it gets a full one.
func (w *worker) searchLater(child position.Position, depth, reduction, ply, alpha, beta int) int {
	if reduction = min(reduction, depth); reduction > 0 {
		if score := -w.search(child, depth-reduction, ply, -alpha-1, -alpha); score <= alpha {
			return score
		}
	}
	if depth > 0 && beta-alpha > 1 {
		if score := -w.search(child, depth, ply, -alpha-1, -alpha); score <= alpha || score >= beta {
			return score
		}
	}
	return -w.search(child, depth, ply, -beta, -alpha)
}

func (w *worker) view(p position.Position, here *frame) *network.View {
	if !here.viewed {
		w.evaluator.Look(p, &here.view)
		here.viewed = true
	}
	return &here.view
}

// list orders placements by history, or by how far their promise falls short of the best one's.
func (w *worker) list(p position.Position, cells position.Bitboard, here *frame) {
	if w.evaluator == nil {
		here.moves.fill(cells, &w.history[p.Turn()])
		return
	}
	view := w.view(p, here)
	w.evaluator.Promises(p, view, &w.promises)
	highest := w.promises[network.MostPromising(view.Own, &w.promises)]
	for ; cells != 0; cells &= cells - 1 {
		here.moves.add(cells.First(), int(w.promises[cells.First()]-highest))
	}
}
