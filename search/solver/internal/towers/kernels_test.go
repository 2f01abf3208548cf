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

func TestAPredictionAndItsTwinEqualPlainSums(t *testing.T) {
	random, m := rand.New(rand.NewPCG(*solvertest.Seed, 0)), embeddedModels().full
	for range 2000 {
		inputs, hidden := make([]int16, []int{CountInputs, AllInputs}[random.IntN(2)]), m.Biases
		for i := range inputs {
			inputs[i] = int16(random.Uint32()) >> random.IntN(8) * int16(random.IntN(2))
			for unit := range hidden {
				hidden[unit] += int32(inputs[i]) * int32(m.Inputs[i/2][unit][i%2])
			}
		}
		var want [CostOutputs]int32
		for output := range want {
			for unit, sum := range hidden {
				want[output] += max(sum>>HiddenShift, 0) * m.Outputs[output][unit]
			}
		}
		for _, kernel := range []func([]int16, *[4]int32){m.predict, m.portablePredict} {
			var got [4]int32
			kernel(inputs, &got)
			if [CostOutputs]int32(got[:]) != want {
				t.Fatalf("%v: got %v, want %v", inputs, got, want)
			}
		}
	}
}
