package towers

import "example.com/foothold/search/solver/internal/proof"

// The table holds only losses for the mover. A key is the winner's towers and the loser's
// zone, and its entry's lower bound is the winner's. The winner's towers alone choose the bucket.

// noneNear is the distance to a proof that the table does not have.
const noneNear = 4

func (w *Worker) bucketOfWinner(winner bitboard) *proof.Bucket {
	return w.Table.Bucket(proof.Key{A: winner}, 0)
}

// bestZone finds a proof that the winner reaches beta against the loser's towers, with the loser to move.
// distance is the fewest of those towers that lie outside the zone of such a proof, so 0 if there is one.
func (w *Worker) bestZone(b *proof.Bucket, winner, loser bitboard, beta int) (best outcome, distance uint8) {
	best, distance = outcome{bound: -proof.Unbounded}, noneNear
	consider := func(bound int, zone bitboard) {
		if bound >= beta {
			outside := uint8((loser &^ zone).Count())
			distance = min(distance, outside)
			if outside == 0 && zone.Count() >= best.zone.Count() {
				best = outcome{bound, zone}
			}
		}
	}
	w.Table.Lock(b)
	for i := range proof.Slots {
		if b.Keys[i].A == winner {
			consider(int(b.Entries[i].Lower), b.Keys[i].B)
		}
	}
	w.Table.Unlock(b)
	if distance != 0 && w.crew.lemmas.mayHold(winner) {
		for _, lemma := range w.crew.lemmas.of(winner) {
			consider(lemma.bound, lemma.zone)
		}
	}
	return best, distance
}

// recallLoss is the outcome of a test that is known to fail.
func (w *Worker) recallLoss(n Node) (outcome, bool) {
	if n.enemy == 0 {
		return outcome{}, false // It would match a free slot.
	}
	known, distance := w.bestZone(w.bucketOfWinner(n.enemy), n.enemy, n.own, 1-n.beta)
	return known.negated(), distance == 0
}

// keepLoss stores the outcome of a test that failed after so many nodes.
func (w *Worker) keepLoss(n Node, loss outcome, nodes uint64) {
	w.Stored++
	w.storeZone(n.enemy, loss.negated(), nodes)
	if nodes >= proof.LemmaNodes {
		w.keepLemma(lemmaOf(n.enemy, loss.negated(), nodes))
	}
}

// storeZone overwrites a proof that the new one implies, or else the one least worth keeping.
func (w *Worker) storeZone(winner bitboard, proved outcome, nodes uint64) {
	b, effort := w.bucketOfWinner(winner), proof.Effort(nodes)
	w.Table.Lock(b)
	slot := w.Table.LeastWorth(b)
	for i := range proof.Slots {
		old := b.Entries[i]
		if b.Keys[i].A == winner && b.Keys[i].B&^proved.zone == 0 && int(old.Lower) <= proved.bound {
			slot, effort = i, max(effort, old.Effort())
			break
		}
	}
	w.Table.Put(b, slot, proof.Key{A: winner, B: proved.zone}, proof.Entry{Lower: int8(proved.bound)}, effort)
	w.Table.Unlock(b)
}
