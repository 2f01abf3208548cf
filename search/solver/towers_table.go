package solver

import "math/bits"

// In Towers the table holds only losses for the mover. A key is the winner's towers and the loser's
// zone, and its entry's lower bound is the winner's. The winner's towers alone choose the bucket.

// noneNear is the distance to a proof that the table does not have.
const noneNear = 4

func (t *table) bucketOfWinner(winner bitboard) *bucket {
	return &t.buckets[t.home(key{a: winner}, len(t.buckets))]
}

// bestZone finds a proof that the winner reaches beta against the loser's towers, with the loser to move.
// distance is the fewest of those towers that lie outside the zone of such a proof, so 0 if there is one.
func (t *table) bestZone(b *bucket, winner, loser bitboard, beta int) (best outcome, distance uint8) {
	best, distance = outcome{bound: -unbounded}, noneNear
	consider := func(bound int, zone bitboard) {
		if bound >= beta {
			outside := uint8((loser &^ zone).Count())
			if distance = min(distance, outside); outside == 0 && zone.Count() >= best.zone.Count() {
				best = outcome{bound, zone}
			}
		}
	}
	if t.shared {
		b.lock()
	}
	for i := range slots {
		if b.keys[i].a == winner {
			consider(int(b.entries[i].lower), b.keys[i].b)
		}
	}
	if t.shared {
		b.locked.Store(0)
	}
	if distance != 0 && t.lemmas.mayHold(winner) {
		for _, lemma := range t.lemmas.of(winner) {
			consider(lemma.bound, lemma.zone)
		}
	}
	return best, distance
}

// recallLoss is the outcome of a test that is known to fail.
func (w *worker) recallLoss(n towersNode) (outcome, bool) {
	if n.enemy == 0 {
		return outcome{}, false // It would match a free slot.
	}
	known, distance := w.table.bestZone(w.table.bucketOfWinner(n.enemy), n.enemy, n.own, 1-n.beta)
	return known.negated(), distance == 0
}

// keepLoss stores the outcome of a test that failed after so many nodes.
func (w *worker) keepLoss(n towersNode, loss outcome, nodes uint64) {
	w.stored++
	w.table.storeZone(n.enemy, loss.negated(), nodes)
	if nodes >= lemmaNodes {
		w.keepLemma(Lemma{First: n.enemy, Second: loss.zone, Lower: -loss.bound, Upper: unbounded, Nodes: nodes})
	}
}

// storeZone overwrites a proof that the new one implies, or else the one least worth keeping.
func (t *table) storeZone(winner bitboard, proved outcome, nodes uint64) {
	b, effort := t.bucketOfWinner(winner), uint8(min(bits.Len64(nodes), effortMask))
	if t.shared {
		b.lock()
	}
	slot := t.leastWorth(b)
	for i := range slots {
		if old := b.entries[i]; b.keys[i].a == winner && b.keys[i].b&^proved.zone == 0 && int(old.lower) <= proved.bound {
			slot, effort = i, max(effort, old.worth&effortMask)
			break
		}
	}
	b.keys[slot], b.entries[slot] = key{winner, proved.zone}, entry{lower: int8(proved.bound), worth: t.generation | effort}
	if t.shared {
		b.locked.Store(0)
	}
}
