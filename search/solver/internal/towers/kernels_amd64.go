//go:build !purego

package towers

import "example.com/foothold/internal/lanes"

//go:noescape
func rushAVX2(sides, others, grounds *quad, leads *leads, board bitboard)

//go:noescape
func predictAVX2(model *CostModel, inputs *int16, pairs int, sums *[4]int32)

func rush(sides, others, grounds *quad, first *leads, board bitboard) {
	if !lanes.HasAVX2 {
		portableRush(sides, others, grounds, first, board)
		return
	}
	rushAVX2(sides, others, grounds, first, board)
}

func (m *predictor) predict(inputs []int16, sums *[4]int32) {
	if !lanes.HasAVX2 {
		m.portablePredict(inputs, sums)
		return
	}
	predictAVX2(m.CostModel, &inputs[0], len(inputs)/2, sums)
}
