package solver

import (
	"bytes"
	_ "embed"
	"encoding/binary"
	"math"
	"sync"

	"example.com/foothold/eval/network"
)

const (
	// countInputs is the inputs that describe a move by counts of cells. The network's first layer follows them.
	countInputs = 32
	allInputs   = countInputs + network.Width
	costUnits   = 32
	// Inputs that are counts, and all logarithms, are in 256ths.
	costShift = 8
	// The sums of the hidden units and of the outputs are shifted down by these.
	hiddenShift, outputShift = 13, 10
	// caution counts a failure about four times over, since the move after it is a dearer one, and may fail too.
	caution = 350
)

// The outputs of a costModel, all natural logarithms.
const (
	successCost = iota // the nodes that it takes to prove that the move succeeds
	failureOdds        // the odds that it fails
	failureCost        // the nodes that it takes to find that out
	costOutputs
)

// costModel is a proof-cost network: it predicts the work of testing a Towers move. It proves
// nothing, so its sums may wrap. internal/dev/moveorder makes its weights, and the kernel relies on their layout.
type costModel struct {
	Biases  [costUnits]int32
	Outputs [costOutputs][costUnits]int32
	// Inputs holds each unit's weights for two inputs at a time, as AVX2 multiplies them.
	Inputs       [allInputs / 2][costUnits][2]int16
	OutputBiases [costOutputs]int32
}

// costModels is the model that sees only counts, and the one that sees the network too.
type costModels struct{ Quick, Full costModel }

//go:embed towers.cost
var costWeights []byte

var towersModels = sync.OnceValue(func() *costModels {
	models := new(costModels)
	if err := binary.Read(bytes.NewReader(costWeights), binary.LittleEndian, models); err != nil {
		panic("the embedded cost models: " + err.Error())
	}
	return models
})

// rank is the logarithm of the work spent on a move for each success that it brings. Trying the lowest first costs least.
// odds is the logarithm of the odds that it fails.
func (m *costModel) rank(inputs []int16) (rank, odds int32) {
	var sums [4]int32
	m.predict(inputs, &sums)
	for i, bias := range m.OutputBiases {
		sums[i] = sums[i]>>outputShift + bias
	}
	return logSum(sums[successCost], sums[failureOdds]+sums[failureCost]+caution), sums[failureOdds]
}

func (m *costModel) portablePredict(inputs []int16, sums *[4]int32) {
	hidden := m.Biases
	for pair := range len(inputs) / 2 {
		first, second := int32(inputs[2*pair]), int32(inputs[2*pair+1])
		for unit, weights := range &m.Inputs[pair] {
			hidden[unit] += first*int32(weights[0]) + second*int32(weights[1])
		}
	}
	for output := range m.Outputs {
		sums[output] = 0
		for unit, weight := range &m.Outputs[output] {
			sums[output] += max(hidden[unit]>>hiddenShift, 0) * weight
		}
	}
}

// logSum is the logarithm of the sum of two numbers, given their logarithms.
func logSum(a, b int32) int32 {
	return max(a, b) + int32(logOnePlus[min(uint32(max(a-b, b-a))/4, uint32(len(logOnePlus)-1))])
}

// logOnePlus is ln(1 + exp(-x)) for every fourth x, all in 256ths.
var logOnePlus = func() (table [512]uint8) {
	for i := range table {
		table[i] = uint8(math.Round(256 * math.Log1p(math.Exp(-float64(i)/64))))
	}
	return table
}()
