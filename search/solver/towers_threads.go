package solver

import (
	"cmp"
	"math"
	"sync/atomic"

	"example.com/foothold/position"
)

// sharedContested is the fewest contested cells in a Towers node whose moves are worth sharing out.
const sharedContested = 24

// trail is where a worker is in a Towers search, for the others to see.
type trail struct {
	// nodes is the hash of the shared node at each ply, or 0. A collision only costs time.
	nodes [maxPlies + 1]atomic.Uint64
	// overtaken has a bit for each ply whose node another worker has finished.
	overtaken atomic.Uint64
}

func (n towersNode) hash() uint64 { return key{n.own, n.enemy}.hash() | 1 }

// taken reports whether another worker is inside a node.
func (t *team) taken(asker *worker, ply int, n towersNode) bool {
	for _, w := range t.workers {
		if w != asker && w.trail.nodes[ply].Load() == n.hash() {
			return true
		}
	}
	return false
}

// tryShared is tryMoves for a node that other workers may be in. The first to finish calls the others out of it.
func (w *worker) tryShared(f *frame, ply int, before uint64) outcome {
	hash, hereAndBelow := f.hash(), uint64(math.MaxUint64)<<ply
	w.trail.nodes[ply].Store(hash)
	result := w.conclude(f, w.tryMoves(f, ply, true), before)
	w.trail.nodes[ply].Store(0)
	overtaken := w.trail.overtaken.And(^hereAndBelow)
	if w.halted && overtaken&-overtaken == 1<<ply {
		// The table now has the answer. If there is another reason to halt, the next poll finds it again.
		w.halted = false
		if known, ok := w.recallLoss(f.towersNode); ok {
			return known
		}
		if f.partial {
			return w.proveTowers(f.towersNode, f.moves, ply)
		}
		return w.proveTowers(f.towersNode, 0, ply)
	}
	if !w.halted {
		w.team.callOut(ply, hash)
	}
	return result
}

// callOut tells the workers that are inside a node that the table has its answer.
func (t *team) callOut(ply int, hash uint64) {
	for _, w := range t.workers {
		if w.trail.nodes[ply].Load() == hash {
			w.trail.overtaken.Or(1 << ply)
		}
	}
}

// isOvertaken reports whether another worker has finished a node that this one is inside.
func (t *trail) isOvertaken() bool {
	for plies := bitboard(t.overtaken.Load()); plies != 0; plies &= plies - 1 {
		if t.nodes[plies.First()].Load() != 0 {
			return true
		}
		t.overtaken.And(^uint64(plies & -plies)) // The call came just as it left.
	}
	return false
}

// judgeMoves is one round of a lookahead. Workers that are at the same node divide its moves between them,
// and one that comes later reads the results. So they also agree on the move to try, and work on one proof.
func (w *worker) judgeMoves(f *frame, moves bitboard, round int, judge func(position.Move) int32) (values [64]int32) {
	// An entry is a hash with the value in its low bits, or with pending while a worker is at it.
	const valueBits, pending = math.MaxUint16, 1 << 15
	for putOff := bitboard(0); moves != 0; {
		move := cmp.Or(moves&^putOff, moves).First()
		if !w.table.shared {
			values[move], moves = judge(move), moves&^move.Bit()
			continue
		}
		hash := key{f.own | move.Bit(), f.enemy}.hash() ^ key{bitboard(round), bitboard(f.beta)}.hash()
		entry, tag := &w.team.judgements[hash>>52], hash&^valueBits
		switch old := entry.Load(); {
		case old == tag|pending && !putOff.Has(move):
			putOff |= move.Bit()
			continue
		case old&^valueBits == tag && old != tag|pending:
			values[move] = int32(int16(old))
		default:
			entry.Store(tag | pending)
			if values[move] = judge(move); !w.halted {
				entry.Store(tag | uint64(uint16(values[move])))
			}
		}
		moves &^= move.Bit()
	}
	return values
}
