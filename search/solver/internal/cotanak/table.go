package cotanak

import (
	"slices"

	"example.com/foothold/position"
	"example.com/foothold/search/solver/internal/proof"
)

// A decided position has the zero key, which marks a free slot. Its bounds are those of a free slot's zero entry.

// bucket gives each count of waits its own. They are within proof.MaxShift, because
// waits count for no more than the contested cells, and take a cell each.
func (w *Worker) bucket(n *Node) *proof.Bucket { return w.Table.Bucket(n.key, n.waits) }

// narrow tightens a node's bounds by what is known of it, and returns its best move so far.
func (w *Worker) narrow(n *Node) position.Move {
	b, move := n.bucket, position.NoMove
	w.Table.Lock(b)
	for i := range proof.Slots {
		if b.Keys[i] == n.key {
			e := &b.Entries[i]
			n.lower, n.upper, move = max(n.lower, int(e.Lower)+n.offset), min(n.upper, int(e.Upper)+n.offset), e.Move
			break
		}
	}
	w.Table.Unlock(b)
	return move
}

// store adds a bound, which took the given nodes to prove, to what is known of a node.
func (w *Worker) store(n *Node, proved verdict, isLower bool, nodes uint64) {
	b, e := n.bucket, proof.Entry{Lower: -proof.Unbounded, Upper: proof.Unbounded, Move: position.NoMove}
	effort := proof.Effort(nodes)
	w.Table.Lock(b)
	slot := slices.Index(b.Keys[:], n.key)
	if slot >= 0 {
		e, effort = b.Entries[slot], max(effort, b.Entries[slot].Effort())
	} else {
		slot = w.Table.LeastWorth(b)
	}
	relative := int8(proved.bound - n.offset)
	if !isLower {
		e.Upper = min(e.Upper, relative)
	} else if relative > e.Lower {
		e.Lower, e.Move = relative, proved.move
	}
	w.Table.Put(b, slot, n.key, e, effort)
	w.Table.Unlock(b)
}

// lemma is the bound that a test of the node against beta gave.
func (n *Node) lemma(bound, beta int, nodes uint64) proof.Lemma {
	lemma := proof.Lemma{First: n.key.A, Second: n.key.B, Waits: n.waits, Nodes: nodes}
	lemma.Lower, lemma.Upper = -proof.Unbounded, bound-n.offset
	if bound >= beta {
		lemma.Lower, lemma.Upper = lemma.Upper, proof.Unbounded
	}
	return lemma
}

// Recall implements [proof.Worker].
func (w *Worker) Recall(lemma proof.Lemma) {
	n := Node{key: proof.Key{A: lemma.First, B: lemma.Second}}
	n.waits = min(max(lemma.Waits, -proof.MaxShift), proof.MaxShift)
	n.bucket = w.bucket(&n)
	w.store(&n, verdict{lemma.Lower, position.NoMove}, true, lemma.Nodes)
	w.store(&n, verdict{lemma.Upper, position.NoMove}, false, lemma.Nodes)
}

// Forget implements [proof.Worker]. All of Çotanak's proofs are in the table.
func (w *Worker) Forget() {}
