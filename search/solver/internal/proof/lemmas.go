package proof

import (
	"slices"
	"sync"
	"sync/atomic"

	"example.com/foothold/position"
)

type bitboard = position.Bitboard

// RecallZone takes the lemma of a zone on trust.
func (t *Thread) RecallZone(lemma Lemma) { t.Team.lemmas.add(lemma) }

// KeepLemma indexes the lemma of a zone, and reports it.
func (t *Thread) KeepLemma(lemma Lemma) {
	t.Team.lemmas.add(lemma)
	if t.Team.OnLemma != nil {
		t.Team.OnLemma(lemma)
	}
}

// lemmaIndex holds the lemmas of zones by the winner's pieces. Near the root, thousands
// of proofs share those, and a bucket of the table would keep only three.
type lemmaIndex struct {
	mutex    sync.RWMutex
	byWinner map[bitboard][]indexedLemma
	// Once count reaches its limit, the cheaper half or so is dropped.
	count, limit int
	leastNodes   uint64
	// mostPieces is of any winner. Most lookups are of later positions.
	mostPieces atomic.Int32
	// filter has a bit set for each key of the map, so that most lookups need no lock. It is nil while the map is.
	filter atomic.Pointer[[1 << 16]atomic.Uint64]
}

type indexedLemma struct {
	Zone
	nodes uint64
}

const (
	// lemmaBytes is about the most memory that one lemma takes in the index.
	lemmaBytes = 112
	// lemmaShare lets the index take one byte for so many of the table's.
	lemmaShare = 8
)

func filterBit(winner bitboard) (word int, bit uint64) {
	hash := uint64(winner) * 0x9e3779b97f4a7c15
	return int(hash >> 48), 1 << (hash >> 42 & 63)
}

func (x *lemmaIndex) mayHold(winner bitboard) bool {
	if int32(winner.Count()) > x.mostPieces.Load() {
		return false
	}
	filter := x.filter.Load()
	word, bit := filterBit(winner)
	return filter != nil && filter[word].Load()&bit != 0
}

// of is a list that no later change writes to.
func (x *lemmaIndex) of(winner bitboard) []indexedLemma {
	x.mutex.RLock()
	defer x.mutex.RUnlock()
	return x.byWinner[winner]
}

func (x *lemmaIndex) add(lemma Lemma) {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	if lemma.Nodes < x.leastNodes {
		return
	}
	if x.byWinner == nil {
		x.byWinner = map[bitboard][]indexedLemma{}
		x.filter.Store(new([1 << 16]atomic.Uint64))
	}
	winner := lemma.First &^ lemma.Second
	indexed := indexedLemma{Zone{lemma.Lower, lemma.Second, lemma.First & lemma.Second}, lemma.Nodes}
	x.byWinner[winner] = append(x.byWinner[winner], indexed)
	x.mostPieces.Store(max(x.mostPieces.Load(), int32(winner.Count())))
	word, bit := filterBit(winner)
	x.filter.Load()[word].Or(bit)
	for x.count++; x.count > x.limit; {
		x.dropCheapest()
	}
}

func (x *lemmaIndex) dropCheapest() {
	x.leastNodes, x.count = 2*max(x.leastNodes, LemmaNodes), 0
	for winner, lemmas := range x.byWinner {
		kept := slices.DeleteFunc(slices.Clone(lemmas), func(l indexedLemma) bool { return l.nodes < x.leastNodes })
		x.byWinner[winner], x.count = kept, x.count+len(kept)
		if len(kept) == 0 {
			delete(x.byWinner, winner)
		}
	}
}

func (x *lemmaIndex) clear() {
	x.byWinner, x.count, x.leastNodes = nil, 0, 0
	x.filter.Store(nil)
	x.mostPieces.Store(0)
}
