package cost

import "example.com/foothold/internal/lanes"

// Predictor is a model, with the weights of its first and last sixteen units laid out again for plain Go.
type Predictor struct {
	*Model
	halves [2]*lanes.Matrix
}

func newPredictor(model *Model) *Predictor {
	m := &Predictor{Model: model}
	for half := range m.halves {
		m.halves[half] = lanes.NewMatrix(MaxInputs, func(input, unit int) int16 {
			return model.Inputs[input/2][16*half+unit][input%2]
		})
	}
	return m
}

// portablePredict sets the sums of the outputs.
func (m *Predictor) portablePredict(inputs []int16, sums *[4]int32) {
	var buffer [MaxInputs]lanes.Term
	hidden, terms := m.Biases, lanes.Terms(inputs, buffer[:])
	m.halves[0].AddTo((*[16]int32)(hidden[:]), terms)
	m.halves[1].AddTo((*[16]int32)(hidden[16:]), terms)
	var success, odds, failure int32
	for unit, sum := range &hidden {
		active := max(sum>>HiddenShift, 0)
		success += active * m.Outputs[Success][unit]
		odds += active * m.Outputs[FailureOdds][unit]
		failure += active * m.Outputs[Failure][unit]
	}
	sums[Success], sums[FailureOdds], sums[Failure] = success, odds, failure
}
