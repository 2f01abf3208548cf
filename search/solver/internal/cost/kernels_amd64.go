//go:build !purego

package cost

import "example.com/foothold/internal/lanes"

//go:noescape
func predictAVX2(model *Model, inputs *int16, pairs int, sums *[4]int32)

func (m *Predictor) predict(inputs []int16, sums *[4]int32) {
	if !lanes.HasAVX2 {
		m.portablePredict(inputs, sums)
		return
	}
	predictAVX2(m.Model, &inputs[0], len(inputs)/2, sums)
}
