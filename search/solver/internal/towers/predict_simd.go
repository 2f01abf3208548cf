//go:build goexperiment.simd && go1.27 && (arm64 || wasm) && !purego

package towers

import (
	"simd/archsimd"

	"example.com/foothold/internal/lanes"
)

func (m *predictor) predict(inputs []int16, sums *[4]int32) {
	hidden := m.Biases
	lanes.AddLayer(&hidden, &m.Inputs[0], inputs)
	var zero, success, odds, failure archsimd.Int32x4
	for unit := 0; unit <= CostUnits-4; unit += 4 {
		active := archsimd.LoadInt32x4(hidden[unit:]).ShiftAllRight(HiddenShift).Max(zero)
		success = success.Add(active.Mul(archsimd.LoadInt32x4(m.Outputs[SuccessCost][unit:])))
		odds = odds.Add(active.Mul(archsimd.LoadInt32x4(m.Outputs[FailureOdds][unit:])))
		failure = failure.Add(active.Mul(archsimd.LoadInt32x4(m.Outputs[FailureCost][unit:])))
	}
	sums[SuccessCost], sums[FailureOdds] = lanes.Total(success), lanes.Total(odds)
	sums[FailureCost] = lanes.Total(failure)
}
