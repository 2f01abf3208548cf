package towers

import (
	"bytes"
	_ "embed"
	"encoding/binary"
	"math"
	"sync"

	"example.com/foothold/eval/network"
)

// The shape of a cost model.
const (
	// CountInputs is the inputs that describe a move by counts of cells. The network's first layer follows them.
	CountInputs = 32
	AllInputs   = CountInputs + network.Width
	CostUnits   = 32
	// CostShift puts the inputs that are counts, and all logarithms, in 256ths.
	CostShift = 8
	// HiddenShift scales down the sums of the hidden units, and OutputShift those of the outputs.
	HiddenShift = 13
	OutputShift = 10
	// caution counts a failure about four times over, since the move after it is a dearer one, and may fail too.
	caution = 350
)

// The outputs of a CostModel, all natural logarithms.
const (
	SuccessCost = iota // the nodes that it takes to prove that the move succeeds
	FailureOdds        // the odds that it fails
	FailureCost        // the nodes that it takes to find that out
	CostOutputs
)

// CostModel is a proof-cost network: it predicts the work of testing a Towers move. It proves
// nothing, so its sums may wrap. Package moveorder makes its weights, and the kernel relies on their layout.
type CostModel struct {
	Biases  [CostUnits]int32
	Outputs [CostOutputs][CostUnits]int32
	// Inputs holds each unit's weights for two inputs at a time, as AVX2 multiplies them.
	Inputs       [AllInputs / 2][CostUnits][2]int16
	OutputBiases [CostOutputs]int32
}

// CostModels is the model that sees only counts, and the one that sees the network too.
type CostModels struct{ Quick, Full CostModel }

type predictors struct{ quick, full *predictor }

//go:embed towers.cost
var costWeights []byte

var embeddedModels = sync.OnceValue(func() *predictors {
	models := new(CostModels)
	if err := binary.Read(bytes.NewReader(costWeights), binary.LittleEndian, models); err != nil {
		panic("the embedded cost models: " + err.Error())
	}
	return &predictors{newPredictor(&models.Quick), newPredictor(&models.Full)}
})

// rank is the logarithm of the work spent on a move for each success that it brings.
// Trying the lowest first costs least.
// odds is the logarithm of the odds that it fails.
func (m *predictor) rank(inputs []int16) (rank, odds int32) {
	var sums [4]int32
	m.predict(inputs, &sums)
	for i, bias := range m.OutputBiases {
		sums[i] = sums[i]>>OutputShift + bias
	}
	return logSum(sums[SuccessCost], sums[FailureOdds]+sums[FailureCost]+caution), sums[FailureOdds]
}

// logSum is the logarithm of the sum of two numbers, given their logarithms.
func logSum(a, b int32) int32 {
	return max(a, b) + int32(logOnePlus[min(uint32(max(a-b, b-a))/4, uint32(len(logOnePlus)-1))])
}

// logOnePlus is ln(1 + exp(-x)) for every fourth x, all in 256ths.
var logOnePlus [512]uint8

func fillLogOnePlus() {
	for i := range logOnePlus {
		logOnePlus[i] = uint8(math.Round(256 * math.Log1p(math.Exp(-float64(i)/64))))
	}
}
