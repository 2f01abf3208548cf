package cotanak

import (
	"example.com/foothold/search/solver/internal/cost"
	"example.com/foothold/search/solver/internal/proof"
)

// The table holds two kinds of proof. One with a zone is kept only if the mover loses, since a win is then quick to
// find among the children. One that pins everything is exact: it is kept under the node's key, whoever wins.

// bucket gives each count of waits its own. They are within proof.MaxShift, because
// waits count for no more than the contested cells, and take a cell each.
func (w *Worker) bucket(n *Node) *proof.Bucket { return w.Table.Bucket(n.key, n.waits) }

// A decided position has the zero key, which marks a free slot. Its bounds are those of a free slot's zero entry.
func slotOf(n *Node) int {
	for i := range proof.Slots {
		if n.bucket.Keys[i] == n.key && !n.bucket.Entries[i].Zoned {
			return i
		}
	}
	return -1
}

// recallExact settles a test if the node's key has a bound for it.
func (w *Worker) recallExact(n *Node, beta int) (o outcome, settled bool) {
	w.Table.Lock(n.bucket)
	slot := slotOf(n)
	if slot >= 0 {
		e := &n.bucket.Entries[slot]
		lower, upper := int(e.Lower)+n.offset, int(e.Upper)+n.offset
		o, settled = outcome{upper, everything}, lower >= beta || upper < beta
		if lower >= beta {
			o.bound = lower
		}
	}
	w.Table.Unlock(n.bucket)
	return o, settled
}

// recallZone settles a test if a zone shows that the mover fails it.
func (w *Worker) recallZone(n *Node, beta int) (outcome, bool) {
	var known proof.Zone
	known, n.near = w.BestZone(n.zones, n.theirs, n.mine, 1-beta)
	return w.rules.outcomeOf(known, n.theirs).negated(), n.near.Distance == 0
}

// keep stores the outcome of a test that took so many nodes.
func (w *Worker) keep(n *Node, beta int, o outcome, nodes uint64) {
	switch {
	case o.pinned == everything:
		w.storeExact(n, o.bound, o.bound >= beta, nodes)
	case o.bound < beta:
		w.StoreZone(n.theirs, w.rules.zoneOf(o.negated(), n.theirs, n.mine), nodes)
	default:
		return
	}
	if nodes >= proof.LemmaNodes {
		w.keepLemma(n, beta, o, nodes)
	}
}

func (w *Worker) storeExact(n *Node, bound int, isLower bool, nodes uint64) {
	w.Stored++
	b, e := n.bucket, proof.Entry{Lower: -proof.Unbounded, Upper: proof.Unbounded}
	effort := proof.Effort(nodes)
	w.Table.Lock(b)
	slot := slotOf(n)
	if slot >= 0 {
		e, effort = b.Entries[slot], max(effort, b.Entries[slot].Effort())
	} else {
		slot = w.Table.LeastWorth(b)
	}
	relative := int8(bound - n.offset)
	if isLower {
		e.Lower = max(e.Lower, relative)
	} else {
		e.Upper = min(e.Upper, relative)
	}
	w.Table.Put(b, slot, n.key, e, effort)
	w.Table.Unlock(b)
}

// zoneWaits marks the lemma of a zone. No position has so many waits.
const zoneWaits = proof.Unbounded

func (w *Worker) keepLemma(n *Node, beta int, o outcome, nodes uint64) {
	if o.pinned != everything {
		lemma := w.rules.zoneOf(o.negated(), n.theirs, n.mine).Lemma(n.theirs, nodes)
		lemma.Waits = zoneWaits
		w.KeepLemma(lemma)
		return
	}
	lemma := proof.Lemma{First: n.key.A, Second: n.key.B, Waits: n.waits, Nodes: nodes}
	lemma.Lower, lemma.Upper = -proof.Unbounded, o.bound-n.offset
	if o.bound >= beta {
		lemma.Lower, lemma.Upper = lemma.Upper, proof.Unbounded
	}
	if w.Team.OnLemma != nil {
		w.Team.OnLemma(lemma)
	}
}

// Recall implements [proof.Worker].
func (w *Worker) Recall(lemma proof.Lemma) {
	if lemma.Waits == zoneWaits {
		w.RecallZone(lemma)
		return
	}
	n := Node{key: proof.Key{A: lemma.First, B: lemma.Second}}
	n.waits = min(max(lemma.Waits, -proof.MaxShift), proof.MaxShift)
	n.bucket = w.bucket(&n)
	w.storeExact(&n, lemma.Lower, true, lemma.Nodes)
	w.storeExact(&n, lemma.Upper, false, lemma.Nodes)
}

// Forget implements [proof.Worker].
func (w *Worker) Forget() {
	w.memory = memory{}
	*w.judgements = cost.Judgements{}
}
