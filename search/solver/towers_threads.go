package solver

import (
	"math"
	"sync/atomic"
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
	for _, other := range w.team.workers {
		if !w.halted && other.trail.nodes[ply].Load() == hash {
			other.trail.overtaken.Or(1 << ply)
		}
	}
	return result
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
