package towers

import "example.com/foothold/internal/lanes"

// predictor is a cost model, with the weights of its first and last sixteen units laid out again for plain Go.
type predictor struct {
	*CostModel
	halves [2]*lanes.Matrix
}

func newPredictor(model *CostModel) *predictor {
	m := &predictor{CostModel: model}
	for half := range m.halves {
		m.halves[half] = lanes.NewMatrix(AllInputs, func(input, unit int) int16 {
			return model.Inputs[input/2][16*half+unit][input%2]
		})
	}
	return m
}

// portablePredict sets the sums of the outputs.
func (m *predictor) portablePredict(inputs []int16, sums *[4]int32) {
	var buffer [AllInputs]lanes.Term
	hidden, terms := m.Biases, lanes.Terms(inputs, buffer[:])
	m.halves[0].AddTo((*[16]int32)(hidden[:]), terms)
	m.halves[1].AddTo((*[16]int32)(hidden[16:]), terms)
	var success, odds, failure int32
	for unit, sum := range &hidden {
		active := max(sum>>HiddenShift, 0)
		success += active * m.Outputs[SuccessCost][unit]
		odds += active * m.Outputs[FailureOdds][unit]
		failure += active * m.Outputs[FailureCost][unit]
	}
	sums[SuccessCost], sums[FailureOdds], sums[FailureCost] = success, odds, failure
}
