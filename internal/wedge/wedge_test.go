package wedge

import "testing"

func TestTheTablesOfSymmetriesAgreeWithTheBoard(t *testing.T) {
	cell := Cells[1].Bit()
	for first := range uint64(Symmetries) {
		for second := range uint64(Symmetries) {
			both := uint64(product[second][first])
			if Turn(Turn(cell, first), second) != Turn(cell, both) || product[Inverse[first]][first] != 0 {
				t.Errorf("wrong for %d and then %d", first, second)
			}
		}
	}
}
