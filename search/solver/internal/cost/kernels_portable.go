//go:build purego || !(amd64 || (goexperiment.simd && go1.27 && (arm64 || wasm)))

package cost

func (m *Predictor) predict(inputs []int16, sums *[4]int32) { m.portablePredict(inputs, sums) }
