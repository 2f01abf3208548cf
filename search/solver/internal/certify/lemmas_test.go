package certify_test

import (
	"math/rand/v2"
	"testing"

	"example.com/foothold/position"
	"example.com/foothold/search/certificate"
	"example.com/foothold/search/solver/internal/solvertest"
)

// These tests hold the checker's lemmas about Çotanak to minimax. The mover is the defender.

func TestNoSideLeavesItsReach(t *testing.T) {
	random := rand.New(rand.NewPCG(*solvertest.Seed, 1))
	for range *solvertest.Rounds {
		p, later := solvertest.Mixed(random, position.Cotanak, *solvertest.Empties), solvertest.Minimax{}
		if least, margin := certificate.OutlineOf(p).Least(), -later.Margin(p); least > margin {
			t.Fatalf("%v: the least is %d, and the margin %d", p, least, margin)
		}
		reach := certificate.Reach(p)
		for q := range later {
			if q.Pieces(p.Turn())&^reach != 0 {
				t.Fatalf("%v leads to %v", p, q)
			}
		}
	}
}

// withCellChanged gives a cell one of its three states.
func withCellChanged(random *rand.Rand, p position.Position, cells position.Bitboard) position.Position {
	cell := cells.Random(random).Bit()
	sets := [3]position.Bitboard{p.Own() &^ cell, p.Enemy() &^ cell}
	sets[random.IntN(len(sets))] |= cell
	return p.WithPieces(sets[0], sets[1])
}

func TestABetterOutlineIsWorthAsMuch(t *testing.T) {
	random, otherWaits, waitsCount := rand.New(rand.NewPCG(*solvertest.Seed, 2)), 0, 0
	for range *solvertest.Rounds {
		p, minimax := solvertest.Mixed(random, position.Cotanak, *solvertest.Empties), solvertest.Minimax{}
		for range 20 {
			q := p
			for range 1 + random.IntN(3) {
				q = withCellChanged(random, q, q.Board())
			}
			better, known := certificate.OutlineOf(p), certificate.OutlineOf(q)
			lead := better.Lead - known.Lead
			known.Lead = better.Lead // The sure cells are added back below, which tests every lead at once.
			if !better.AtLeast(known) {
				continue
			}
			gain := minimax.Margin(q) - minimax.Margin(p) - lead
			if gain < 0 {
				t.Fatalf("%v is worse for the prover than %v", p, q)
			}
			if better.Waits > known.Waits {
				otherWaits++
				waitsCount += min(gain, 1)
			}
		}
	}
	if waitsCount == 0 {
		t.Errorf("%d pairs differ in their waits, and it matters in none", otherWaits)
	}
	t.Log(otherWaits, waitsCount)
}
