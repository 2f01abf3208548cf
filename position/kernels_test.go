package position

import (
	"math/rand/v2"
	"testing"
)

func TestKernelsEqualTheirPortableTwins(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 50_000 {
		board := boardOf(MinSize + i%5)
		towers := board
		for range i % 7 {
			towers &= Bitboard(random.Uint64() | random.Uint64())
		}
		own := towers & Bitboard(random.Uint64())
		enemy, empty := towers^own, board^towers

		gotOwn, gotEnemy := towersInfluence(own, enemy, empty)
		if wantOwn, wantEnemy := portableInfluence(own, enemy, empty); gotOwn != wantOwn || gotEnemy != wantEnemy {
			t.Fatalf("influence of %#x and %#x differs", own, enemy)
		}
		moves, replies := towersPlacements(own, enemy, empty)
		if wantMoves, wantReplies := portablePlacements(own, enemy, empty); moves != wantMoves || replies != wantReplies {
			t.Fatalf("placements of %#x and %#x differ", own, enemy)
		}
		if moves == 0 {
			continue
		}
		total, silencing := towersReplies(own, enemy, empty, moves)
		if wantTotal, wantSilencing := portableReplies(own, enemy, empty, moves); total != wantTotal || silencing != wantSilencing {
			t.Fatalf("replies of %#x and %#x: got %d, %#x; want %d, %#x", own, enemy, total, silencing, wantTotal, wantSilencing)
		}
	}
}
