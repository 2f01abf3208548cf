package towers

import (
	"math/rand/v2"
	"testing"

	"example.com/foothold/position"
	"example.com/foothold/search/solver/internal/solvertest"
)

func TestARushAndItsTwinFollowTheRules(t *testing.T) {
	random := rand.New(rand.NewPCG(*solvertest.Seed, 0))
	for range 2000 {
		start, _ := position.Start(position.Towers, position.MinSize+random.IntN(5))
		var sides, others, wantGrounds quad
		var wantFirst leads
		for i := range sides {
			generate := solvertest.Played
			if i%2 == 1 {
				generate = solvertest.Scattered
			}
			p := generate(random, start, random.IntN(start.Board().Count()))
			sides[i], others[i], wantGrounds[i] = p.Own(), p.Enemy(), (&rules{p}).rush(p.Own(), p.Enemy())
			wantFirst.ahead[i], wantFirst.farAhead[i] = leading(p, 1), leading(p, 2)
			wantFirst.behind[i], wantFirst.farBehind[i] = leading(p.Swap(), 1), leading(p.Swap(), 2)
		}
		for _, kernel := range []func(_, _, _ *quad, _ *leads, _ bitboard){rush, portableRush} {
			var grounds quad
			var first leads
			kernel(&sides, &others, &grounds, &first, start.Board())
			if grounds != wantGrounds || first != wantFirst {
				t.Fatalf("%x against %x: got %x %x, want %x %x", sides, others, grounds, first, wantGrounds, wantFirst)
			}
		}
	}
}

func leading(p position.Position, by int) (cells bitboard) {
	own, enemy := p.Influence()
	for cell := range p.Empty().Cells() {
		if own.At(cell) >= enemy.At(cell)+by {
			cells |= cell.Bit()
		}
	}
	return cells
}
