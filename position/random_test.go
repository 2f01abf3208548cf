package position

import (
	"math/rand/v2"
	"testing"
)

func TestRandomDrawsEachCellAlikeAndPassesWithNone(t *testing.T) {
	random, cells := rand.New(rand.NewPCG(1, 2)), Bitboard(1|1<<20|1<<63)
	drawn := map[Move]int{}
	for range 3000 {
		drawn[cells.Random(random)]++
	}
	for cell := range cells.Cells() {
		if drawn[cell] < 900 || drawn[cell] > 1100 {
			t.Errorf("3000 draws gave %v", drawn)
		}
	}
	if move := Bitboard(0).Random(random); move != Pass {
		t.Errorf("with no cells it drew %v", move)
	}
}
