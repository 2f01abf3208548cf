package search

import (
	"math/bits"
	"sync/atomic"

	"example.com/foothold/position"
	"example.com/foothold/search/internal/memory"
)

// table remembers searched positions. An entry is one word, so threads share it
// with no lock and nothing can tear. Its keys are hashed: nothing here is a proof.
type table struct {
	block *memory.Block[bucket]
	// buckets is the part of the block in use. It starts small, so that a short
	// search stays in the cache and does not wait for the system to supply pages.
	buckets    []bucket
	generation uint8
	// dirty is whether a search has run since the last clearing.
	dirty bool
}

type bucket [4]atomic.Uint64

// bound says how a stored score stands to the true one.
type bound uint8

const (
	atLeast bound = 1 << iota
	atMost
	exactly = atLeast | atMost
)

// entry is, from the low bits up: score 16, move 7, depth 8, bound 2, generation 4, check 27.
// The zero entry is empty.
type entry uint64

const (
	generations = 16
	checkShift  = 37
)

func (e entry) score() int          { return int(int16(e)) }
func (e entry) move() position.Move { return position.Move(e >> 16 & 0x7f) }
func (e entry) depth() int          { return int(uint8(e >> 23)) }
func (e entry) bound() bound        { return bound(e>>31) & exactly }
func (e entry) generation() uint8   { return uint8(e>>33) % generations }

func (e entry) matches(key uint64) bool { return (uint64(e)^key<<checkShift)>>checkShift == 0 }

// settles reports whether the entry answers a null-window search just below beta, with a margin to spare.
func (e entry) settles(beta, margin int) bool {
	return e.score()-margin >= beta && e.bound()&atLeast != 0 || e.score()+margin < beta && e.bound()&atMost != 0
}

func boundOf(score, alpha, beta int) bound {
	switch {
	case score >= beta:
		return atLeast
	case score <= alpha:
		return atMost
	}
	return exactly
}

func keyOf(p position.Position) uint64 { return mix(uint64(p.Own()), uint64(p.Enemy())) }

// mix hashes two words by folded multiplication.
func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a^0x9e3779b97f4a7c15, 0xd6e8feb86659fd93)
	high, low = bits.Mul64(high^low^b, 0xa0761d6478bd642f)
	return (high ^ low) * 0x9e3779b97f4a7c15
}

func newTable(bytes int) (*table, error) {
	block, err := memory.Allocate[bucket](bytes)
	if err != nil {
		return nil, err
	}
	t := &table{block: block}
	t.clear()
	return t, nil
}

// makeRoom brings more of the block into use if a search has outgrown the rest,
// at the cost of the entries so far. No worker may be running.
func (t *table) makeRoom(nodes uint64) {
	const growth = 8
	if nodes > uint64(len(t.buckets)*len(bucket{})) {
		t.buckets = t.block.Items[:min(len(t.block.Items), growth*len(t.buckets))]
	}
}

// age begins a new search, whose entries push out those of earlier ones.
func (t *table) age() {
	t.generation = (t.generation + 1) % generations
	t.dirty = true
}

func (t *table) clear() {
	const firstBuckets = 1 << 16
	if t.dirty {
		clear(t.buckets)
	}
	t.buckets = t.block.Items[:min(len(t.block.Items), firstBuckets)]
	t.generation, t.dirty = 0, false
}

func (t *table) bucket(key uint64) *bucket {
	index, _ := bits.Mul64(key, uint64(len(t.buckets)))
	return &t.buckets[index]
}

func (t *table) probe(key uint64) entry {
	slots := t.bucket(key)
	for i := range slots {
		if e := entry(slots[i].Load()); e.matches(key) {
			return e
		}
	}
	return 0
}

// store replaces the position's own entry, or else the shallowest and oldest.
func (t *table) store(key uint64, score int, move position.Move, depth int, kind bound) entry {
	slots := t.bucket(key)
	victim, least := 0, infinity
	for i := range slots {
		e := entry(slots[i].Load())
		if e == 0 || e.matches(key) {
			victim = i
			break
		}
		if worth := e.depth() - 4*int((t.generation-e.generation())%generations); worth < least {
			victim, least = i, worth
		}
	}
	stored := uint64(uint16(score)) | uint64(move)<<16 | uint64(depth)<<23 | uint64(kind)<<31 | uint64(t.generation)<<33 | key<<checkShift
	slots[victim].Store(stored)
	return entry(stored)
}

// full is the share that this search has filled, in thousandths, from a sample.
func (t *table) full() int {
	sample := t.buckets[:min(len(t.buckets), 250)]
	used := 0
	for b := range sample {
		for i := range sample[b] {
			if e := entry(sample[b][i].Load()); e != 0 && e.generation() == t.generation {
				used++
			}
		}
	}
	return int(1000 * int64(used) / int64(len(sample)*len(bucket{})) * int64(len(t.buckets)) / int64(len(t.block.Items)))
}
