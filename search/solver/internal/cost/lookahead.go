package cost

import (
	"cmp"
	"math"
	"sync/atomic"

	"example.com/foothold/position"
	"example.com/foothold/search/solver/internal/proof"
)

// linesByRound is how many lines of each finalist's proof a round samples.
// A round costs a few hundredths of the proof, or less.
var linesByRound = [...]int{0, 2, 8, 32, 128, 512}

// Lookahead is how a game ranks the best moves of a large node again: the larger it is, the more closely.
type Lookahead struct {
	// From is the rank from which a node gets a round. Each Step adds one.
	From, Step int32
	// The finalists are up to so many moves, whose ranks are within the Gap of the best.
	Finalists int
	Gap       int32
}

// Refine runs the rounds that a node repays. A move's new rank is what sample gives for it, with its risk.
func (l Lookahead) Refine(j Jury, r *Ranking, risks *[64]int32, sample func(move position.Move, lines int) int32) {
	for round, lines := range linesByRound {
		best := r.Best(r.Moves, 0)
		repays := r.Ranks[best] >= l.From+int32(round)*l.Step && r.Ranks[best] < Hopeless
		if j.Thread.Halted || r.Odds[best] > 0 || !repays {
			return
		}
		r.Finalists = r.Leaders(l.Finalists, l.Gap)
		if r.Finalists.Count() == 1 {
			return
		}
		costs := j.Judge(r.Finalists, round+1, func(move position.Move) int32 { return sample(move, lines) })
		for move := range r.Finalists.Cells() {
			r.Ranks[move] = costs[move] + risks[move]
		}
	}
}

// Judgements holds the results of lookaheads, for all of a team's workers.
type Judgements [1 << 12]atomic.Uint64

// Jury is one worker's part in the lookahead at a node.
type Jury struct {
	Thread *proof.Thread
	// Judgements is nil if the results are not to be kept.
	Judgements *Judgements
	Own, Enemy bitboard
	Beta       int
}

// Judge is one round of a lookahead. Workers that are at the same node divide its moves between them,
// and one that comes later reads the results. So they also agree on the move to try, and work on one proof.
func (j Jury) Judge(moves bitboard, round int, judge func(position.Move) int32) [64]int32 {
	var values [64]int32
	// An entry is a hash with the value in its low bits, or with pending while a worker is at it.
	const valueBits, pending = math.MaxUint16, 1 << 15
	for putOff := bitboard(0); moves != 0; {
		move := cmp.Or(moves&^putOff, moves).First()
		if j.Judgements == nil {
			values[move], moves = judge(move), moves&^move.Bit()
			continue
		}
		hash := proof.NodeHash(j.Own|move.Bit(), j.Enemy) ^ proof.NodeHash(bitboard(round), bitboard(j.Beta))
		entry, tag := &j.Judgements[hash>>52], hash&^valueBits
		old := entry.Load()
		switch {
		case old == tag|pending && !putOff.Has(move):
			putOff |= move.Bit()
			continue
		case old&^valueBits == tag && old != tag|pending:
			values[move] = int32(int16(old))
		default:
			entry.Store(tag | pending)
			values[move] = judge(move)
			if !j.Thread.Halted {
				entry.Store(tag | uint64(uint16(values[move])))
			}
		}
		moves &^= move.Bit()
	}
	return values
}
