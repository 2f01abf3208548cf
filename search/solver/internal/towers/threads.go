package towers

import (
	"cmp"
	"math"
	"sync/atomic"

	"example.com/foothold/position"
	"example.com/foothold/search/solver/internal/proof"
)

// sharedContested is the fewest contested cells in a node whose moves are worth sharing out.
const sharedContested = 24

// crew is what the workers share besides the table.
type crew struct {
	workers []*Worker
	lemmas  lemmaIndex
	// judgements holds the results of lookaheads: see judgeMoves.
	judgements [1 << 12]atomic.Uint64
}

// halts polls if that is due, and reports whether the worker is halted.
func (w *Worker) halts() bool {
	if w.PollIsDue() {
		w.poll()
	}
	return w.Halted
}

func (w *Worker) poll() {
	w.Poll()
	w.Halted = w.Halted || w.trail.isOvertaken()
}

// trail is where a worker is in a search, for the others to see.
type trail struct {
	// nodes is the hash of the shared node at each ply, or 0. A collision only costs time.
	nodes [maxPlies + 1]atomic.Uint64
	// overtaken has a bit for each ply whose node another worker has finished.
	overtaken atomic.Uint64
}

func hashOf(a, b bitboard) uint64 { return proof.Key{A: a, B: b}.Hash() }

func (n Node) hash() uint64 { return hashOf(n.own, n.enemy) | 1 }

// taken reports whether another worker is inside a node.
func (c *crew) taken(asker *Worker, ply int, n Node) bool {
	for _, w := range c.workers {
		if w != asker && w.trail.nodes[ply].Load() == n.hash() {
			return true
		}
	}
	return false
}

// tryShared is tryMoves for a node that other workers may be in. The first to finish calls the others out of it.
func (w *Worker) tryShared(f *Frame, ply int, before uint64) outcome {
	hash, hereAndBelow := f.hash(), uint64(math.MaxUint64)<<ply
	w.trail.nodes[ply].Store(hash)
	result := w.conclude(f, w.tryMoves(f, ply, true), before)
	w.trail.nodes[ply].Store(0)
	overtaken := w.trail.overtaken.And(^hereAndBelow)
	if w.Halted && overtaken&-overtaken == 1<<ply {
		// The table now has the answer. If there is another reason to halt, the next poll finds it again.
		w.Halted = false
		if known, ok := w.recallLoss(f.Node); ok {
			return known
		}
		if f.partial {
			return w.prove(f.Node, f.Moves, ply)
		}
		return w.prove(f.Node, 0, ply)
	}
	if !w.Halted {
		w.crew.callOut(ply, hash)
	}
	return result
}

// callOut tells the workers that are inside a node that the table has its answer.
func (c *crew) callOut(ply int, hash uint64) {
	for _, w := range c.workers {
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
func (w *Worker) judgeMoves(f *Frame, moves bitboard, round int, judge func(position.Move) int32) [64]int32 {
	var values [64]int32
	// An entry is a hash with the value in its low bits, or with pending while a worker is at it.
	const valueBits, pending = math.MaxUint16, 1 << 15
	for putOff := bitboard(0); moves != 0; {
		move := cmp.Or(moves&^putOff, moves).First()
		if !w.Table.Shared {
			values[move], moves = judge(move), moves&^move.Bit()
			continue
		}
		hash := hashOf(f.own|move.Bit(), f.enemy) ^ hashOf(bitboard(round), bitboard(f.beta))
		entry, tag := &w.crew.judgements[hash>>52], hash&^valueBits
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
			if !w.Halted {
				entry.Store(tag | uint64(uint16(values[move])))
			}
		}
		moves &^= move.Bit()
	}
	return values
}
