package towers

import (
	"cmp"

	"example.com/foothold/position"
	"example.com/foothold/search/solver/internal/cost"
	"example.com/foothold/search/solver/internal/proof"
)

// Frame is one ply's working space, allocated once.
type Frame struct {
	Node
	cost.Ranking
	// refuted is the zones of the moves that have failed.
	refuted bitboard
	// partial is set if the caller left some moves out. A loss then says nothing of the position.
	partial bool
	// steady is explained at steadyContested.
	steady bool
	// ground is the mover's, upper the bound that it gives, and Contested the cells that either side may yet take.
	ground, Contested bitboard
	upper             int
	// winner is the move that reached beta, if one did, and afterWinner the mover's outcome after it.
	winner      position.Move
	afterWinner outcome

	// The children are in reading order, in batches of four.
	batches [16]childBatch
}

// childBatch is four positions after a move.
type childBatch struct {
	// own is the mover's towers, ground the enemy's ground, and safe the
	// mover's towers if it rushes after the enemy has.
	own, ground, safe quad
	// leads is the enemy's, and leadsAfterRush the mover's once the enemy has rushed.
	leads, leadsAfterRush leads
	buckets               [4]*proof.Bucket
	// Of the table's proofs with the same towers of the mover, nearest is the fewest enemy towers outside a zone.
	nearest [4]uint8
}

// expand settles a test if the table or a bound can. Otherwise it leaves the moves ranked.
func (w *Worker) expand(f *Frame, n Node, only bitboard) (result outcome, settled bool) {
	r := &w.rules
	f.Node, f.winner, f.steady = n, position.NoMove, w.steady
	f.Moves = cmp.Or(only, r.WithPieces(n.own, n.enemy).Placements())
	if f.Moves == 0 {
		// It never will have a move, so the rush is what happens.
		margin, ground := r.most(n.enemy, n.own)
		w.Nodes++
		if -margin < n.beta {
			ground = n.own
		}
		return outcome{-margin, ground}, true
	}
	count := f.Moves.Count()
	batches, moves := f.batches[:(count+3)/4], f.Moves
	for i := range 4 * len(batches) {
		b := &batches[i/4]
		b.own[i%4] = n.own | moves.First().Bit()
		if moves&(moves-1) != 0 {
			moves &= moves - 1
		}
		b.buckets[i%4] = w.Table.ZoneBucket(b.own[i%4])
		proof.Prefetch(b.buckets[i%4])
	}
	enemy := quad{n.enemy, n.enemy, n.enemy, n.enemy}
	for i := range batches {
		rush(&enemy, &batches[i].own, &batches[i].ground, &batches[i].leads, r.Board())
	}
	for i := range batches {
		rush(&batches[i].own, &batches[i].ground, &batches[i].safe, &batches[i].leadsAfterRush, r.Board())
	}
	w.Nodes += uint64(count)
	result, settled = w.winAtOnce(f, count)
	if settled {
		return result, true
	}
	f.upper, f.ground = r.most(n.own, n.enemy)
	if f.upper < n.beta {
		return outcome{f.upper, f.ground}, true
	}
	w.rankMoves(f)
	return outcome{}, false
}

// winAtOnce picks, of the moves that a bound or the table shows to win, the one with the most useful zone.
func (w *Worker) winAtOnce(f *Frame, count int) (best outcome, found bool) {
	var winner position.Move
	var afterWinner outcome
	most := -1
	offer := func(move position.Move, after outcome) {
		usefulness := func(zone bitboard) int { return zone.Count() + 4*(zone&f.wanted).Count() }
		if after.bound < f.beta || usefulness(after.zone) <= most {
			return
		}
		result := f.winBy(move, after)
		if usefulness(result.zone) > most {
			best, most, winner, afterWinner = result, usefulness(result.zone), move, after
		}
	}
	for i, moves := 0, f.Moves; i < count; i, moves = i+1, moves&(moves-1) {
		b, lane := &f.batches[i/4], i%4
		offer(moves.First(), outcome{b.safe[lane].Count() - b.ground[lane].Count(), b.ground[lane]})
		known, near := w.BestZone(b.buckets[lane], b.own[lane], f.enemy, f.beta)
		b.nearest[lane] = near.Distance
		offer(moves.First(), outcome{known.Bound, known.Free})
	}
	if most >= 0 {
		f.winner, f.afterWinner = winner, afterWinner
	}
	return best, most >= 0
}
