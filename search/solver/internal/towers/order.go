package towers

import (
	"math"

	"example.com/foothold/eval"
	"example.com/foothold/position"
	"example.com/foothold/search/solver/internal/cost"
)

const (
	// networkFrom is the least rank that repays the network: about 70 nodes.
	networkFrom = 1100
	// shortlistGap is how far the ranks of a shortlist may be from the best. It has about shortlistLength moves.
	shortlistGap, shortlistLength = 600, 7
	// For each contested cell above thriftContested, a cell of slack short of ampleSlack adds thriftWeight to a rank.
	thriftContested, ampleSlack, thriftWeight = 40, 6 * eval.Cell, 6
	// caution counts a failure about four times over.
	caution = 350
	// doomedOdds is the odds of a move's failing below which the node after it is doomed: about 1 to 15.
	doomedOdds = -700
)

// rankMoves ranks all the moves by the quick model. Where the proof looks large
// enough to repay it, it then ranks a shortlist again with the network's help.
func (w *Worker) rankMoves(f *Frame) {
	f.Contested, f.Shortlist, f.Finalists = 0, 0, 0
	for i := range (f.Moves.Count() + 3) / 4 {
		ground := &f.batches[i].ground
		f.Contested |= f.ground & (ground[0] | ground[1] | ground[2] | ground[3])
	}
	least := int32(math.MaxInt32)
	for moves := f.Moves; moves != 0; moves &= moves - 1 {
		move := moves.First() & 63
		f.describe(&w.inputs, move)
		f.Set(move, w.models.Quick.Forecast(w.inputs[:countInputs]), caution)
		least = min(least, f.Ranks[move])
	}
	if !w.hasNetwork || f.doomed || least < networkFrom || f.Moves.Count() == 1 {
		return
	}
	// The larger the proof, the longer the list.
	excess := least - networkFrom
	f.Shortlist = f.Leaders(shortlistLength+int(excess>>cost.Shift), shortlistGap+excess/4)
	for moves := f.Shortlist; moves != 0; moves &= moves - 1 {
		move := moves.First() & 63
		f.describe(&w.inputs, move)
		slack := w.addNetwork(f, move)
		f.Set(move, w.models.Full.Forecast(w.inputs[:AllInputs]), caution)
		// The model has seen few of the largest nodes, and there it would spend slack too freely.
		thrift := max(0, f.Contested.Count()-thriftContested) * max(0, ampleSlack-slack)
		f.Ranks[move] += int32(thrift * thriftWeight / eval.Cell)
	}
}

// Child is the test that follows a move, while the other moves in left are yet to be refuted.
func (f *Frame) Child(move position.Move, left bitboard) Node {
	return Node{f.enemy, f.own | move.Bit(), 1 - f.beta, left &^ move.Bit(), f.Odds[move&63] < doomedOdds}
}
