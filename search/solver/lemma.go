package solver

import (
	"slices"
	"sync"
	"sync/atomic"

	"example.com/foothold/position"
)

// lemmaNodes is the least work that makes a result a lemma: some milliseconds.
const lemmaNodes = 1 << 15

// Lemma is a result that took much work, in the table's own terms. It holds for one game and size.
// A caller can keep lemmas as they are proved, and give them to [Solver.Recall] to resume the work.
type Lemma struct {
	// In Towers, First is the towers of the side that has just moved, and Second a zone of the other side.
	// In Çotanak they are the mover's and the opponent's parts of the key, and Waits is the mover's lead in waiting moves.
	First, Second position.Bitboard
	Waits         int
	// Lower and Upper bound the margin of First's side. In Çotanak they leave out the cells that are not in the key.
	Lower, Upper int
	// Nodes is what the proof took.
	Nodes uint64
}

// Recall gives the solver a lemma that was proved on p's game and size. The solver trusts it.
func (s *Solver) Recall(p position.Position, lemma Lemma) {
	s.turnTo(p)
	s.table.stored.Add(1)
	for !s.table.ready() {
		s.table.grow()
	}
	if p.Game() == position.Towers {
		s.table.lemmas.add(lemma)
		return
	}
	n := node{key: key{lemma.First, lemma.Second}, waits: min(max(lemma.Waits, -maxWaits), maxWaits)}
	n.bucket = s.table.bucket(&n)
	s.table.store(&n, verdict{lemma.Lower, position.NoMove}, true, lemma.Nodes)
	s.table.store(&n, verdict{lemma.Upper, position.NoMove}, false, lemma.Nodes)
}

func (w *worker) keepLemma(lemma Lemma) {
	if w.rules.Game() == position.Towers {
		w.table.lemmas.add(lemma)
	}
	if w.team.onLemma != nil {
		w.team.onLemma(lemma)
	}
}

// keepRootLemma hands on the result of a root move. However cheap it was here, it may be dear to a run that lacks this table.
func (w *worker) keepRootLemma(lemma Lemma) {
	if lemma.Nodes = max(w.nodes, lemmaNodes); w.team.onLemma != nil {
		w.keepLemma(lemma)
	}
}

// lemmaIndex holds the lemmas of Towers by the winner's towers. Near the root, thousands
// of proofs share those, and a bucket of the table would keep only three.
type lemmaIndex struct {
	mutex    sync.RWMutex
	byWinner map[bitboard][]indexedLemma
	// Once count reaches its limit, the cheaper half or so is dropped.
	count, limit int
	leastNodes   uint64
	// filter has a bit set for each key of the map, so that most lookups need no lock. It is nil while the map is.
	filter atomic.Pointer[[1 << 16]atomic.Uint64]
}

type indexedLemma struct {
	outcome
	nodes uint64
}

// lemmaBytes is about the most memory that one lemma takes in the index.
const lemmaBytes = 96

func filterBit(winner bitboard) (word int, bit uint64) {
	hash := uint64(winner) * 0x9e3779b97f4a7c15
	return int(hash >> 48), 1 << (hash >> 42 & 63)
}

func (x *lemmaIndex) mayHold(winner bitboard) bool {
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
	x.byWinner[lemma.First] = append(x.byWinner[lemma.First], indexedLemma{outcome{lemma.Lower, lemma.Second}, lemma.Nodes})
	word, bit := filterBit(lemma.First)
	x.filter.Load()[word].Or(bit)
	for x.count++; x.count > x.limit; {
		x.dropCheapest()
	}
}

func (x *lemmaIndex) dropCheapest() {
	x.leastNodes, x.count = 2*max(x.leastNodes, lemmaNodes), 0
	for winner, lemmas := range x.byWinner {
		kept := slices.DeleteFunc(slices.Clone(lemmas), func(l indexedLemma) bool { return l.nodes < x.leastNodes })
		if x.byWinner[winner], x.count = kept, x.count+len(kept); len(kept) == 0 {
			delete(x.byWinner, winner)
		}
	}
}

func (x *lemmaIndex) clear() {
	x.byWinner, x.count, x.leastNodes = nil, 0, 0
	x.filter.Store(nil)
}
