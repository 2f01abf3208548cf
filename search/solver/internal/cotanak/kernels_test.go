package cotanak

import (
	"math"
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

func TestARankAndItsTwinEqualPlainSums(t *testing.T) {
	random := rand.New(rand.NewPCG(*solvertest.Seed, 0))
	// The sums of this one wrap, and reach as far as any can.
	extreme := UsualRanker
	for pair := range extreme.Inputs {
		for unit := range HiddenUnits {
			weight := []int8{math.MinInt8, math.MaxInt8}[unit/2%2]
			extreme.Inputs[pair][unit] = [2]int8{weight, weight}
		}
	}
	for _, k := range []*ReadyRanker{UsualRanker.Ready(), LargeRanker.Ready(), extreme.Ready()} {
		for round := range 2000 {
			var f Features
			hidden, want := k.Biases, int32(0)
			for i := range f {
				f[i] = uint8(127 - random.IntN(1+round%128))
				for unit := range hidden {
					hidden[unit] += int16(f[i]) * int16(k.Inputs[i/2][unit][i%2])
				}
			}
			for unit, sum := range hidden {
				want += int32(max(sum, 0)) * int32(k.Outputs[unit])
			}
			if k.Rank(&f) != want || k.portableRank(&f) != want {
				t.Fatalf("%v ranks %d, and %d by the twin, want %d", f, k.Rank(&f), k.portableRank(&f), want)
			}
		}
	}
}
