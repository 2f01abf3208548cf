package proof

import (
	"math"
	"sync/atomic"
)

// SharedPlies limits the ply of a node that workers can share.
const SharedPlies = 64

// trail is where a worker is in a search, for the others to see.
type trail struct {
	// nodes is the hash of the shared node at each ply, or 0. A collision only costs time.
	nodes [SharedPlies + 1]atomic.Uint64
	// overtaken has a bit for each ply whose node another worker has finished.
	overtaken atomic.Uint64
}

// NodeHash names a position to the other workers. It is never 0.
func NodeHash(own, enemy bitboard) uint64 { return Key{own, enemy}.Hash() | 1 }

// Taken reports whether another worker is inside a node.
func (t *Thread) Taken(ply int, hash uint64) bool {
	for _, w := range t.Team.Workers {
		if other := w.State(); other != t && other.trail.nodes[ply].Load() == hash {
			return true
		}
	}
	return false
}

// Join begins a node that other workers may be in.
func (t *Thread) Join(ply int, hash uint64) { t.trail.nodes[ply].Store(hash) }

// Leave ends a shared node, once its result is in the table. The first worker to finish calls the others out.
// They are overtaken: they have no result, and must ask again.
func (t *Thread) Leave(ply int, hash uint64) (overtaken bool) {
	t.trail.nodes[ply].Store(0)
	plies := t.trail.overtaken.And(^(uint64(math.MaxUint64) << ply))
	if t.Halted && plies&-plies == 1<<ply {
		// If there is another reason to halt, the next poll finds it again.
		t.Halted = false
		return true
	}
	if !t.Halted {
		t.CallOut(ply, hash)
	}
	return false
}

// CallOut tells the workers that are inside a node that the table has its answer.
func (t *Thread) CallOut(ply int, hash uint64) {
	for _, w := range t.Team.Workers {
		if trail := &w.State().trail; trail.nodes[ply].Load() == hash {
			trail.overtaken.Or(1 << ply)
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
