package proof

import (
	"iter"
	"math/bits"
	"runtime"
	"sync/atomic"

	"example.com/foothold/position"
	"example.com/foothold/search/internal/memory"
)

// Key is all that a position's future depends on. Nothing is hashed away, so
// no collision can spoil a proof. The zero key marks a free slot.
type Key struct{ A, B position.Bitboard }

// Hash spreads keys evenly.
func (k Key) Hash() uint64 {
	high, low := bits.Mul64(uint64(k.A)^0x9e3779b97f4a7c15, uint64(k.B)^0xc2b2ae3d27d4eb4f)
	return (high ^ low) * 0xbf58476d1ce4e5b9
}

// Entry is what has been proved about a key.
type Entry struct {
	Lower, Upper int8
	// Zoned marks a [Zone], whose bound is Lower.
	Zoned bool
	// worth decides what a full bucket drops: the table's generation above the
	// logarithm of the nodes that the proof took.
	worth uint8
}

const (
	cacheLine = 64
	// Slots is the entries in a bucket.
	Slots      = 3
	effortBits = 5
	effortMask = 1<<effortBits - 1
	// Unbounded is beyond any margin.
	Unbounded = 127
	// MaxShift limits the shift of [Table.Bucket].
	MaxShift = 32
	// FirstBytes is the size that a table starts at.
	FirstBytes = 512 << 10
)

// Bucket fills one cache line.
type Bucket struct {
	Keys    [Slots]Key
	Entries [Slots]Entry
	locked  atomic.Uint32
}

func (b *Bucket) lock() {
	for !b.locked.CompareAndSwap(0, 1) {
		runtime.Gosched()
	}
}

// Table holds what has been proved. Each game reads and writes the buckets in its own way.
type Table struct {
	block *memory.Block[Bucket]
	// buckets is the front of the block that is in use. See growth.go.
	buckets []Bucket
	// While the table grows, the first unmoved of its formerSize buckets are still as they were.
	formerSize, unmoved int
	// stored counts the proofs since the table was cleared, as workers report them.
	stored atomic.Uint64
	// Shared is false for one thread, which then takes no locks.
	Shared     bool
	used       bool
	generation uint8
}

func newTable(bytes int, shared bool) (*Table, error) {
	block, err := memory.Allocate[Bucket](max(bytes, (2*MaxShift+1)*cacheLine))
	if err != nil {
		return nil, err
	}
	t := &Table{block: block, Shared: shared}
	t.clear()
	return t, nil
}

func (t *Table) clear() {
	if t.used {
		clear(t.buckets)
	}
	t.buckets = t.block.Items[:min(FirstBytes/cacheLine, len(t.block.Items))]
	t.used, t.generation, t.unmoved = false, 0, 0
	t.stored.Store(0)
}

// NextGeneration lets new proofs push out those of earlier calls.
func (t *Table) NextGeneration() { t.generation += 1 << effortBits }

// Bucket is where a key belongs. Each shift, up to MaxShift either way, has a bucket of its own.
// So a game can tell positions apart by a small number for which its key has no room.
func (t *Table) Bucket(k Key, shift int) *Bucket { return &t.buckets[t.home(k, len(t.buckets))+shift] }

// Lock must come before any use of a bucket.
func (t *Table) Lock(b *Bucket) {
	if t.Shared {
		b.lock()
	}
}

// Unlock undoes Lock.
func (t *Table) Unlock(b *Bucket) {
	if t.Shared {
		b.locked.Store(0)
	}
}

// Put fills a slot with a proof that took the given effort.
func (t *Table) Put(b *Bucket, slot int, k Key, e Entry, effort uint8) {
	e.worth = t.generation | effort
	b.Keys[slot], b.Entries[slot] = k, e
}

// Effort is the logarithm of the nodes that a proof took.
func Effort(nodes uint64) uint8 { return uint8(min(bits.Len64(nodes), effortMask)) }

// Effort is what the entry was put with.
func (e Entry) Effort() uint8 { return e.worth & effortMask }

// Bytes is the most that the table may take.
func (t *Table) Bytes() int { return len(t.block.Items) * cacheLine }

// home is a key's bucket with no shift, in a table of so many.
func (t *Table) home(k Key, buckets int) int {
	index, _ := bits.Mul64(k.Hash(), uint64(buckets-2*MaxShift))
	return int(index) + MaxShift
}

// LeastWorth is the slot to give up: that of the cheapest proof, where those of earlier calls count for less.
func (t *Table) LeastWorth(b *Bucket) (slot int) {
	least := uint8(255)
	for i, e := range &b.Entries {
		keep := e.Effort()
		if e.worth&^effortMask == t.generation {
			keep *= 2
		}
		if keep < least {
			slot, least = i, keep
		}
	}
	return slot
}

// Permille samples how full the table is. No worker may be running.
func (t *Table) Permille() int {
	sample := t.buckets[MaxShift:min(len(t.buckets), 400)]
	filled := 0
	for i := range sample {
		for _, k := range sample[i].Keys {
			if k != (Key{}) {
				filled++
			}
		}
	}
	return 1000 * filled / (Slots * len(sample)) * len(t.buckets) / len(t.block.Items)
}

// All yields every proof. No worker may be running.
func (t *Table) All() iter.Seq2[Key, Entry] {
	return func(yield func(Key, Entry) bool) {
		for i := range t.buckets {
			for slot, k := range t.buckets[i].Keys {
				if k != (Key{}) && !yield(k, t.buckets[i].Entries[slot]) {
					return
				}
			}
		}
	}
}
