package proof

import "slices"

// A table starts small, which keeps a short solve in the cache and makes it quick
// to map and to clear. It grows in place, a little at a time, so that a stop need
// not wait. No worker may use it meanwhile.

// outgrown reports whether the table is about half full and could be larger.
func (t *Table) outgrown() bool {
	return len(t.buckets) < len(t.block.Items) && t.stored.Load() > uint64(len(t.buckets))*Slots/2
}

// ready reports whether workers can use the table as it is.
func (t *Table) ready() bool { return t.unmoved == 0 && !t.outgrown() }

// Growing reports whether a stop has left the table in the middle of its growth, and so of no use for now.
func (t *Table) Growing() bool { return t.unmoved != 0 }

// MakeRoom counts so many more proofs as stored, and grows the table as far as is due.
func (t *Table) MakeRoom(proofs uint64) {
	t.used = true
	t.stored.Add(proofs)
	for !t.ready() {
		t.grow()
	}
}

// grow does some tens of microseconds of the work.
func (t *Table) grow() {
	const factor, step = 4, 256
	if t.unmoved == 0 {
		t.formerSize, t.unmoved = len(t.buckets), len(t.buckets)
		t.buckets = t.block.Items
		if len(t.buckets) >= 2*factor*t.formerSize {
			t.buckets = t.buckets[:factor*t.formerSize]
		}
	}
	for range min(step, t.unmoved) {
		t.unmoved--
		t.move(t.unmoved)
	}
}

// move empties a bucket into itself or later ones, which are done. The few proofs that find no slot are lost.
func (t *Table) move(from int) {
	keys, entries := t.buckets[from].Keys, t.buckets[from].Entries
	t.buckets[from].Keys, t.buckets[from].Entries = [Slots]Key{}, [Slots]Entry{}
	for slot, k := range keys {
		if k == (Key{}) {
			continue
		}
		if entries[slot].Zoned {
			k = Key{A: k.A &^ k.B}
		}
		b := t.Bucket(k, from-t.home(k, t.formerSize))
		free := slices.Index(b.Keys[:], Key{})
		if free >= 0 {
			b.Keys[free], b.Entries[free] = keys[slot], entries[slot]
		}
	}
}
