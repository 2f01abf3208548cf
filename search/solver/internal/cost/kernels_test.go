package cost

import (
	"math/rand/v2"
	"testing"
)

func TestAPredictionAndItsTwinEqualPlainSums(t *testing.T) {
	random, model := rand.New(rand.NewPCG(1, 0)), new(Model)
	for unit := range Units {
		model.Biases[unit] = int32(random.Uint32())
		for output := range Outputs {
			model.Outputs[output][unit] = int32(random.Uint32()) >> random.IntN(24)
		}
		for i := range MaxInputs {
			model.Inputs[i/2][unit][i%2] = int16(random.Uint32()) >> random.IntN(12)
		}
	}
	m := newPredictor(model)
	for range 2000 {
		inputs, hidden := make([]int16, []int{32, MaxInputs}[random.IntN(2)]), m.Biases
		for i := range inputs {
			inputs[i] = int16(random.Uint32()) >> random.IntN(8) * int16(random.IntN(2))
			for unit := range hidden {
				hidden[unit] += int32(inputs[i]) * int32(m.Inputs[i/2][unit][i%2])
			}
		}
		var want [Outputs]int32
		for output := range want {
			for unit, sum := range hidden {
				want[output] += max(sum>>HiddenShift, 0) * m.Outputs[output][unit]
			}
		}
		for _, kernel := range []func([]int16, *[4]int32){m.predict, m.portablePredict} {
			var got [4]int32
			kernel(inputs, &got)
			if [Outputs]int32(got[:]) != want {
				t.Fatalf("%v: got %v, want %v", inputs, got, want)
			}
		}
	}
}
