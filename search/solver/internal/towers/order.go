package towers

import (
	"cmp"
	"math"

	"example.com/foothold/eval"
	"example.com/foothold/position"
)

// A rank is the logarithm of a predicted number of nodes, in 256ths: see predictor.rank.
const (
	// networkFrom is the least rank that repays the network: about 70 nodes.
	networkFrom = 1100
	// ShortlistGap is how far the ranks of a shortlist may be from the best. It has about shortlistLength moves.
	ShortlistGap, shortlistLength = 600, 7
	// For each contested cell above thriftContested, a cell of slack short of ampleSlack adds thriftWeight to a rank.
	thriftContested, ampleSlack, thriftWeight = 40, 6 * eval.Cell, 6
	// doomedOdds is the odds of a move's failing below which the node after it is doomed: about 1 to 15.
	doomedOdds = -700
)

// rankMoves ranks all the moves by the quick model. Where the proof looks large
// enough to repay it, it then ranks a shortlist again with the network's help.
func (w *Worker) rankMoves(f *Frame) {
	f.Contested, f.shortlist, f.finalists = 0, 0, 0
	for i := range (f.Moves.Count() + 3) / 4 {
		ground := &f.batches[i].ground
		f.Contested |= f.ground & (ground[0] | ground[1] | ground[2] | ground[3])
	}
	least := int32(math.MaxInt32)
	for moves := f.Moves; moves != 0; moves &= moves - 1 {
		move := moves.First() & 63
		f.describe(&w.inputs, move)
		f.Ranks[move], f.Odds[move] = w.models.quick.rank(w.inputs[:CountInputs])
		least = min(least, f.Ranks[move])
	}
	if !w.hasNetwork || f.doomed || least < networkFrom || f.Moves.Count() == 1 {
		return
	}
	// The larger the proof, the longer the list.
	excess := least - networkFrom
	f.shortlist = f.Leaders(shortlistLength+int(excess>>CostShift), ShortlistGap+excess/4)
	for moves := f.shortlist; moves != 0; moves &= moves - 1 {
		move := moves.First() & 63
		f.describe(&w.inputs, move)
		slack := w.addNetwork(f, move)
		f.Ranks[move], f.Odds[move] = w.models.full.rank(w.inputs[:])
		// The model has seen few of the largest nodes, and there it would spend slack too freely.
		thrift := max(0, f.Contested.Count()-thriftContested) * max(0, ampleSlack-slack)
		f.Ranks[move] += int32(thrift * thriftWeight / eval.Cell)
	}
}

// Best is the move to try first. Ranks from a closer look come before the others, and moves put off come last.
func (f *Frame) Best(moves, putOff bitboard) position.Move {
	moves = cmp.Or(moves&^putOff, moves)
	least := int64(math.MaxInt64)
	for moves = cmp.Or(moves&f.finalists, moves&f.shortlist, moves); moves != 0; moves &= moves - 1 {
		least = min(least, int64(f.Ranks[moves.First()&63])<<8|int64(moves.First()))
	}
	return position.Move(least)
}

// Leaders is up to so many of the moves that had the closest look, within a gap of the best one's rank.
func (f *Frame) Leaders(most int, gap int32) (chosen position.Bitboard) {
	left := cmp.Or(f.finalists, f.shortlist, f.Moves)
	for limit := f.Ranks[f.Best(left, 0)] + gap; left != 0 && chosen.Count() < most; left &^= chosen {
		move := f.Best(left, 0)
		if f.Ranks[move] > limit {
			break
		}
		chosen |= move.Bit()
	}
	return chosen
}

// Child is the test that follows a move, while the other moves in left are yet to be refuted.
func (f *Frame) Child(move position.Move, left bitboard) Node {
	return Node{f.enemy, f.own | move.Bit(), 1 - f.beta, left &^ move.Bit(), f.Odds[move&63] < doomedOdds}
}
