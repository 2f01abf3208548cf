package solver

import (
	"math/bits"
	"runtime"
	"slices"
	"sync/atomic"

	"example.com/foothold/position"
	"example.com/foothold/search/internal/memory"
)

// key is all that a position's future depends on. Nothing is hashed away, so
// no collision can spoil a proof. The zero key marks a free slot. It is also the key
// of a decided Çotanak position, whose bounds are those of a free slot's zero entry.
type key struct{ a, b bitboard }

func (k key) hash() uint64 {
	high, low := bits.Mul64(uint64(k.a)^0x9e3779b97f4a7c15, uint64(k.b)^0xc2b2ae3d27d4eb4f)
	return (high ^ low) * 0xbf58476d1ce4e5b9
}

// entry is what has been proved about a key.
type entry struct {
	lower, upper int8
	// move reached lower, or is NoMove.
	move position.Move
	// worth decides what a full bucket drops: the table's generation above the
	// logarithm of the nodes that the proof took.
	worth uint8
}

const (
	cacheLine  = 64
	slots      = 3
	effortBits = 5
	effortMask = 1<<effortBits - 1
	// unbounded is beyond any margin.
	unbounded = 127
	// maxWaits holds because waits count for no more than the contested cells, and take a cell each.
	maxWaits     = 32
	firstBuckets = 512 << 10 / cacheLine
	// lemmaShare lets the index of lemmas take one byte for so many of the table's.
	lemmaShare = 8
)

// bucket fills one cache line.
type bucket struct {
	keys    [slots]key
	entries [slots]entry
	locked  atomic.Uint32
}

func (b *bucket) lock() {
	for !b.locked.CompareAndSwap(0, 1) {
		runtime.Gosched()
	}
}

type table struct {
	block *memory.Block[bucket]
	// buckets is the front of the block that is in use. See growth.go.
	buckets []bucket
	// While the table grows, the first unmoved of its formerSize buckets are still as they were.
	formerSize, unmoved int
	// stored counts the proofs since the table was cleared, as workers report them.
	stored atomic.Uint64
	lemmas lemmaIndex
	// hashed is the cells of a key's second half that help to choose its bucket.
	hashed bitboard
	// shared is false for one thread, which then takes no locks.
	shared     bool
	used       bool
	generation uint8
}

func newTable(bytes int, shared bool) (*table, error) {
	block, err := memory.Allocate[bucket](max(bytes, (2*maxWaits+1)*cacheLine))
	if err != nil {
		return nil, err
	}
	t := &table{block: block, shared: shared}
	t.lemmas.limit = max(1<<10, bytes/lemmaShare/lemmaBytes)
	t.clear()
	return t, nil
}

func (t *table) clear() {
	if t.used {
		clear(t.buckets)
	}
	t.buckets = t.block.Items[:min(firstBuckets, len(t.block.Items))]
	t.used, t.generation, t.unmoved = false, 0, 0
	t.stored.Store(0)
	t.lemmas.clear()
}

// nextGeneration lets new proofs push out those of earlier calls.
func (t *table) nextGeneration() { t.generation += 1 << effortBits }

// bucket gives each count of waits a bucket of its own, so a key needs no room for it.
func (t *table) bucket(n *node) *bucket { return &t.buckets[t.home(n.key, len(t.buckets))+n.waits] }

// home is a key's bucket with no waits, in a table of so many.
func (t *table) home(k key, buckets int) int {
	index, _ := bits.Mul64(key{k.a, k.b & t.hashed}.hash(), uint64(buckets-2*maxWaits))
	return int(index) + maxWaits
}

// narrow tightens a node's bounds by what is known of it, and returns its best move so far.
func (t *table) narrow(n *node) position.Move {
	b, move := n.bucket, position.NoMove
	if t.shared {
		b.lock()
	}
	for i := range slots {
		if e := &b.entries[i]; b.keys[i] == n.key {
			n.lower, n.upper, move = max(n.lower, int(e.lower)+n.offset), min(n.upper, int(e.upper)+n.offset), e.move
			break
		}
	}
	if t.shared {
		b.locked.Store(0)
	}
	return move
}

// store adds a bound, which took the given nodes to prove, to what is known of a node.
func (t *table) store(n *node, proved verdict, isLower bool, nodes uint64) {
	b, e := n.bucket, entry{lower: -unbounded, upper: unbounded, move: position.NoMove}
	effort := uint8(min(bits.Len64(nodes), effortMask))
	if t.shared {
		b.lock()
	}
	slot := slices.Index(b.keys[:], n.key)
	if slot >= 0 {
		e, effort = b.entries[slot], max(effort, b.entries[slot].worth&effortMask)
	} else {
		slot = t.leastWorth(b)
	}
	if relative := int8(proved.bound - n.offset); !isLower {
		e.upper = min(e.upper, relative)
	} else if relative > e.lower {
		e.lower, e.move = relative, proved.move
	}
	e.worth = t.generation | effort
	b.keys[slot], b.entries[slot] = n.key, e
	if t.shared {
		b.locked.Store(0)
	}
}

// leastWorth is the slot to give up: that of the cheapest proof, where those of earlier calls count for less.
func (t *table) leastWorth(b *bucket) (slot int) {
	least := uint8(255)
	for i, e := range &b.entries {
		keep := e.worth & effortMask
		if e.worth&^effortMask == t.generation {
			keep *= 2
		}
		if keep < least {
			slot, least = i, keep
		}
	}
	return slot
}

// permille samples how full the table is. No worker may be running.
func (t *table) permille() int {
	sample := t.buckets[maxWaits:min(len(t.buckets), 400)]
	filled := 0
	for i := range sample {
		for _, k := range sample[i].keys {
			if k != (key{}) {
				filled++
			}
		}
	}
	return 1000 * filled / (slots * len(sample)) * len(t.buckets) / len(t.block.Items)
}
