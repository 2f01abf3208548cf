package cotanak

import (
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/foothold/position"
	"example.com/foothold/search/solver/internal/solvertest"
)

// A zone is proved by induction from those after each move. These tests check one step, from zones that are made up.
// That needs no minimax, so they reach open boards, and the cases in which a wrong pin seldom changes a margin.

const stepEmpties, stepFillings = 15, 8

// premise is a made-up proof of a position in which the winner is to move.
type premise struct {
	position.Position
	pinned bitboard
}

func madeUp(random *rand.Rand, p position.Position) premise {
	pinned := p.Board() &^ p.Own()
	for range 1 + random.IntN(4) {
		pinned &= bitboard(random.Uint64())
	}
	return premise{p, pinned}
}

func (p premise) covers(q position.Position) bool {
	return q.Own() == p.Own() && (q.Enemy()^p.Enemy())&p.pinned == 0
}

// filling is a random position that the premise covers.
func (p premise) filling(random *rand.Rand) position.Position {
	return p.WithPieces(p.Own(), p.Enemy()^bitboard(random.Uint64())&p.Board()&^p.Own()&^p.pinned)
}

func TestAWinningMoveLeadsFromItsZoneIntoTheNext(t *testing.T) {
	random := rand.New(rand.NewPCG(*solvertest.Seed, 5))
	for range *solvertest.Rounds {
		p := solvertest.Mixed(random, position.Cotanak, stepEmpties)
		r, n := rules{p}, &Node{mine: p.Own(), theirs: p.Enemy()}
		for move := range p.Placements().Cells() {
			after := madeUp(random, p.Play(move).Swap())
			before := premise{p, r.winBy(n, move, outcome{pinned: after.pinned}).pinned}
			for range stepFillings {
				q := before.filling(random)
				if !q.IsLegal(move) || !after.covers(q.Play(move).Swap()) {
					t.Fatalf("%v: %v does not do the same in %v, with %x pinned", p, move, q, before.pinned)
				}
			}
		}
	}
}

// refuteSome makes up proofs against a node's moves and perhaps a pass. Like a search, it may leave moves out.
func refuteSome(random *rand.Rand, p position.Position) (proofs []premise, pinned bitboard) {
	r, n := rules{p}, &Node{mine: p.Own(), theirs: p.Enemy()}
	f := r.newRefutation(n)
	refute := func(move position.Move) {
		after := madeUp(random, p.Play(move))
		proofs = append(proofs, after)
		f.add(move, outcome{pinned: after.pinned})
	}
	if random.IntN(2) == 0 {
		refute(position.Pass)
	}
	for p.Placements()&f.unrefuted() != 0 && random.IntN(10) != 0 {
		refute((p.Placements() & f.unrefuted()).Random(random))
	}
	return proofs, r.close(n, &f).pinned
}

func TestEveryMoveInARefutedZoneLeadsIntoAProof(t *testing.T) {
	random, zones := rand.New(rand.NewPCG(*solvertest.Seed, 6)), 0
	for range 10 * *solvertest.Rounds {
		p := solvertest.Mixed(random, position.Cotanak, stepEmpties)
		proofs, pinned := refuteSome(random, p)
		if pinned == everything {
			continue
		}
		zones++
		for range stepFillings {
			q := premise{p.Swap(), pinned}.filling(random).Swap()
			for _, move := range append(q.Moves(), position.Pass) {
				if !slices.ContainsFunc(proofs, func(known premise) bool { return known.covers(q.Play(move)) }) {
					t.Fatalf("%v: %v is not refuted in %v, with %x pinned", p, move, q, pinned)
				}
			}
		}
	}
	if zones < *solvertest.Rounds {
		t.Errorf("only %d zones were tried", zones)
	}
}
