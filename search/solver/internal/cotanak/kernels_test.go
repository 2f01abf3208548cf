package cotanak

import (
	"math/rand/v2"
	"testing"

	"example.com/foothold/position"
	"example.com/foothold/search/solver/internal/solvertest"
)

func TestKernelsEqualTheirPortableTwins(t *testing.T) {
	random := rand.New(rand.NewPCG(*solvertest.Seed, 0))
	for range 3000 {
		start, _ := position.Start(position.Cotanak, position.MinSize+random.IntN(5))
		board := start.Board()
		var chosen, portable []*Node
		for range 1 + random.IntN(9) {
			p := []func(*rand.Rand, position.Position, int) position.Position{solvertest.Played, solvertest.Scattered}[random.IntN(2)](random, start, random.IntN(board.Count()))
			n := Node{own: camp{pieces: p.Own()}, enemy: camp{pieces: p.Enemy()}}
			chosen, portable = append(chosen, &n), append(portable, new(n))
		}
		for _, moverAttacks := range []bool{true, false} {
			besiegeAll(chosen, board, moverAttacks)
			portableBesiege(portable, board, moverAttacks)
		}
		surveyAll(chosen, board)
		portableSurvey(portable, board)
		for i, got := range chosen {
			if *got != *portable[i] {
				t.Fatalf("got  %+v\nwant %+v", *got, *portable[i])
			}
		}
	}
}
