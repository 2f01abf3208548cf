//go:build goexperiment.simd && go1.27 && (arm64 || wasm) && !purego

package cost

import (
	"simd/archsimd"

	"example.com/foothold/internal/lanes"
)

func (m *Predictor) predict(inputs []int16, sums *[4]int32) {
	hidden := m.Biases
	lanes.AddLayer(&hidden, &m.Inputs[0], inputs)
	var zero, success, odds, failure archsimd.Int32x4
	for unit := 0; unit <= Units-4; unit += 4 {
		active := archsimd.LoadInt32x4(hidden[unit:]).ShiftAllRight(HiddenShift).Max(zero)
		success = success.Add(active.Mul(archsimd.LoadInt32x4(m.Outputs[Success][unit:])))
		odds = odds.Add(active.Mul(archsimd.LoadInt32x4(m.Outputs[FailureOdds][unit:])))
		failure = failure.Add(active.Mul(archsimd.LoadInt32x4(m.Outputs[Failure][unit:])))
	}
	sums[Success], sums[FailureOdds] = lanes.Total(success), lanes.Total(odds)
	sums[Failure] = lanes.Total(failure)
}
