package cotanak

import (
	"context"
	"math/rand/v2"
	"testing"

	"example.com/foothold/position"
	"example.com/foothold/search/solver/internal/proof"
	"example.com/foothold/search/solver/internal/solvertest"
)

// fitting is a position of a zone, with the loser to move. Up to so many of the free cells are empty.
func fitting(random *rand.Rand, p position.Position, winner bitboard, z proof.Zone, empties int) position.Position {
	loser, free := z.Free, z.Free&^z.Held
	for ; empties > 0 && free != 0; empties-- {
		// A cell near the winner's is the likeliest to matter.
		cells, near := free, winner.Touching()
		for range random.IntN(4) {
			near |= near.Touching()
		}
		if cells&near != 0 {
			cells &= near
		}
		cell := cells.Random(random).Bit()
		loser, free = loser&^cell, free&^cell
	}
	return p.WithPieces(loser, winner)
}

func TestEveryZoneHoldsByMinimax(t *testing.T) {
	random, team := rand.New(rand.NewPCG(*solvertest.Seed, 3)), solvertest.NewTeam(t, 1<<14, 1)
	zones, held := 0, 0
	for range *solvertest.Rounds / 2 {
		p, truth := solvertest.Mixed(random, position.Cotanak, *solvertest.Empties+2), solvertest.Minimax{}
		lower, upper := Bounds(p)
		if lower == upper {
			continue
		}
		Take(team, p)
		team.Begin(context.Background(), 0)
		proof.Tests{Team: team, Root: team.NewRoot(p, 0)}.MTDF(0)
		for k, e := range team.Table.All() {
			winner, z := k.A&^k.B, proof.Zone{Bound: int(e.Lower), Free: k.B, Held: k.A & k.B}
			spare := *solvertest.Empties - (p.Board() &^ winner &^ z.Free).Count()
			if !e.Zoned || spare < 0 {
				continue
			}
			zones, held = zones+1, held+min(z.Held.Count(), 1)
			for range 3 {
				q := fitting(random, p, winner, z, random.IntN(spare+1))
				if -truth.Margin(q) < z.Bound || truth.Margin(q.Swap()) < z.Bound {
					t.Fatalf("%v: the zone %x of %x does not hold in %v", p, z, winner, q)
				}
			}
		}
	}
	if held < *solvertest.Rounds/40 || held == zones {
		t.Errorf("%d zones were tried, and %d had held cells", zones, held)
	}
	t.Log(zones, held)
}

func TestTheZoneOfASiegeHoldsByMinimax(t *testing.T) {
	random := rand.New(rand.NewPCG(*solvertest.Seed, 4))
	for range *solvertest.Rounds {
		p, truth := solvertest.Mixed(random, position.Cotanak, *solvertest.Empties), solvertest.Minimax{}
		if p.Own()|p.Enemy() == 0 {
			continue
		}
		r, n, first := rules{p}, NodeOf(p), random.IntN(2)
		winner, loser, attack, bound := n.theirs, n.mine, &n.own, -n.upper
		if first == 1 {
			winner, loser, attack, bound = n.mine, n.theirs, &n.enemy, n.lower
		}
		beta := bound - random.IntN(3)
		z := r.zoneOf(r.siege(winner, loser, attack, beta, first, 0), winner, loser)
		q := fitting(random, p, winner, z, *solvertest.Empties-(p.Board()&^winner&^z.Free).Count())
		if z.Bound < beta || truth.Margin(q.Swap()) < z.Bound || first == 0 && -truth.Margin(q) < z.Bound {
			t.Fatalf("%v: the zone %x of %x does not hold in %v", p, z, winner, q)
		}
	}
}
