// Package cost predicts how much work a proof will take, so that the solver can try the cheapest move first.
// Nothing here can change a result.
package cost

import (
	"bytes"
	"encoding/binary"
	"sync"

	"example.com/foothold/eval/network"
)

// The shape of a model.
const (
	// MaxInputs has room for 32 counts of cells, and the evaluation network's first layer.
	MaxInputs = 32 + network.Width
	Units     = 32
	// Shift puts the inputs that are counts, and all logarithms, in 256ths.
	Shift = 8
	// HiddenShift scales down the sums of the hidden units, and OutputShift those of the outputs.
	HiddenShift = 13
	OutputShift = 10
)

// The outputs of a [Model], all natural logarithms.
const (
	Success     = iota // the nodes that it takes to prove that the move succeeds
	FailureOdds        // the odds that it fails
	Failure            // the nodes that it takes to find that out
	Outputs
)

// Inputs describe a move to a model.
type Inputs [MaxInputs]int16

// Model is a proof-cost network: it predicts the work of testing a move. It proves nothing,
// so its sums may wrap. Package moveorder makes its weights, and the kernel relies on their layout.
type Model struct {
	Biases  [Units]int32
	Outputs [Outputs][Units]int32
	// Inputs holds each unit's weights for two inputs at a time, as AVX2 multiplies them.
	Inputs       [MaxInputs / 2][Units][2]int16
	OutputBiases [Outputs]int32
}

// Models is a game's weights, as they are stored: the model that ranks every move, and a dearer one that also
// sees the evaluation network.
type Models struct{ Quick, Full Model }

// Predictors is [Models], ready for use.
type Predictors struct{ Quick, Full *Predictor }

// Load decodes embedded weights when they are first needed, so that a program which proves nothing starts sooner.
func Load(weights []byte) func() Predictors {
	return sync.OnceValue(func() Predictors {
		models := new(Models)
		if err := binary.Read(bytes.NewReader(weights), binary.LittleEndian, models); err != nil {
			panic("the embedded cost models: " + err.Error())
		}
		return models.Ready()
	})
}

// Ready prepares the models for use.
func (m *Models) Ready() Predictors {
	fillLogOnePlus()
	return Predictors{newPredictor(&m.Quick), newPredictor(&m.Full)}
}

// Forecast is a model's outputs.
type Forecast struct{ Success, Odds, Failure int32 }

// Forecast takes a number of inputs that is a multiple of 4.
func (m *Predictor) Forecast(inputs []int16) Forecast {
	var sums [4]int32
	m.predict(inputs, &sums)
	return Forecast{
		Success: sums[Success]>>OutputShift + m.OutputBiases[Success],
		Odds:    sums[FailureOdds]>>OutputShift + m.OutputBiases[FailureOdds],
		Failure: sums[Failure]>>OutputShift + m.OutputBiases[Failure],
	}
}

// Rank is the logarithm of the work spent on a move for each success that it brings, so trying the lowest first
// costs least. A failure counts for more, by caution, since the move after it is a dearer one and may fail too.
func (f Forecast) Rank(caution int32) int32 { return LogSum(f.Success, f.Odds+f.Failure+caution) }

// Size is the logarithm of the work that the likelier result takes.
func (f Forecast) Size() int32 {
	if f.Odds > 0 {
		return f.Failure
	}
	return f.Success
}
