package towers

import "example.com/foothold/search/solver/internal/proof"

// The table holds only losses for the mover, as zones. A tower never harms its side, so no zone has held cells.

func (o outcome) asZone() proof.Zone { return proof.Zone{Bound: o.bound, Free: o.zone} }

// recallLoss is the outcome of a test that is known to fail.
func (w *Worker) recallLoss(n Node) (outcome, bool) {
	known, near := w.BestZone(w.Table.ZoneBucket(n.enemy), n.enemy, n.own, 1-n.beta)
	return outcome{-known.Bound, known.Free}, near.Distance == 0
}

// keepLoss stores the outcome of a test that failed after so many nodes.
func (w *Worker) keepLoss(n Node, loss outcome, nodes uint64) {
	zone := loss.negated().asZone()
	w.StoreZone(n.enemy, zone, nodes)
	if nodes >= proof.LemmaNodes {
		w.KeepLemma(zone.Lemma(n.enemy, nodes))
	}
}

// Recall implements [proof.Worker].
func (w *Worker) Recall(lemma proof.Lemma) { w.RecallZone(lemma) }

// Forget implements [proof.Worker]. All that it knows is in the table.
func (w *Worker) Forget() {}
