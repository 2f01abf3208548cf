package proof

import "testing"

func TestTheIndexOfLemmasKeepsTheHardestWithinItsLimit(t *testing.T) {
	x := lemmaIndex{limit: 100}
	x.add(Lemma{First: 1, Second: 2, Lower: 3, Nodes: 1 << 40})
	for i := range 1000 {
		x.add(Lemma{First: bitboard(4 * (1 + i)), Nodes: uint64(LemmaNodes * (1 + i%50))})
	}
	if kept := x.of(1); len(x.byWinner) > x.limit || !x.mayHold(1) || len(kept) != 1 || kept[0].Zone != (Zone{Bound: 3, Free: 2}) {
		t.Errorf("%d are left, and the hardest is %v", len(x.byWinner), kept)
	}
}
