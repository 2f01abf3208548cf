package lanes

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestAMatrixWrapsAsPlainSumsDo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for round := range 400 {
		// Some rounds have only the largest numbers, and some mostly zeros.
		number := func(shift int) int16 {
			if round%8 == 0 {
				return []int16{math.MinInt16, math.MinInt16, math.MaxInt16}[random.IntN(1+round%3)]
			}
			return int16(random.Uint32()) >> shift * int16(random.IntN(2))
		}
		inputs, weights := make([]int16, random.IntN(257)), [256][16]int16{}
		var got, want [16]int32
		for i := range inputs {
			inputs[i] = number(round % 5)
			for unit := range want {
				weights[i][unit] = number(round % 11)
				want[unit] += int32(inputs[i]) * int32(weights[i][unit])
			}
		}
		m := NewMatrix(len(inputs), func(input, unit int) int16 { return weights[input][unit] })
		m.AddTo(&got, Terms(inputs, make([]Term, len(inputs))))
		if got != want {
			t.Fatalf("round %d: got %v, want %v", round, got, want)
		}
	}
}
