package solver

import "slices"

// A table starts small, which keeps a short solve in the cache and makes it quick
// to map and to clear. It grows in place, a little at a time, so that a stop need
// not wait. No worker may use it meanwhile.

// outgrown reports whether the table is about half full and could be larger.
func (t *table) outgrown() bool {
	return len(t.buckets) < len(t.block.Items) && t.stored.Load() > uint64(len(t.buckets))*slots/2
}

// ready reports whether workers can use the table as it is.
func (t *table) ready() bool { return t.unmoved == 0 && !t.outgrown() }

// grow does some tens of microseconds of the work.
func (t *table) grow() {
	const factor, step = 4, 256
	if t.unmoved == 0 {
		t.formerSize, t.unmoved = len(t.buckets), len(t.buckets)
		if t.buckets = t.block.Items; len(t.buckets) >= 2*factor*t.formerSize {
			t.buckets = t.buckets[:factor*t.formerSize]
		}
	}
	for range min(step, t.unmoved) {
		t.unmoved--
		t.move(t.unmoved)
	}
}

// move empties a bucket into itself or later ones, which are done. The few proofs that find no slot are lost.
func (t *table) move(from int) {
	keys, entries := t.buckets[from].keys, t.buckets[from].entries
	t.buckets[from].keys, t.buckets[from].entries = [slots]key{}, [slots]entry{}
	for slot, k := range keys {
		waits := from - t.home(k, t.formerSize)
		if to := t.home(k, len(t.buckets)) + waits; k != (key{}) {
			b := &t.buckets[to]
			if free := slices.Index(b.keys[:], key{}); free >= 0 {
				b.keys[free], b.entries[free] = k, entries[slot]
			}
		}
	}
}
