//go:build !purego

package towers

import "golang.org/x/sys/cpu"

var useAVX2 = cpu.X86.HasAVX2

//go:noescape
func rushAVX2(sides, others, grounds *quad, leads *leads, board bitboard)

//go:noescape
func predictAVX2(model *CostModel, inputs *int16, pairs int, sums *[4]int32)

func rush(sides, others, grounds *quad, first *leads, r *rules) {
	if !useAVX2 {
		portableRush(sides, others, grounds, first, r)
		return
	}
	rushAVX2(sides, others, grounds, first, r.Board())
}

func (m *CostModel) predict(inputs []int16, sums *[4]int32) {
	if !useAVX2 {
		m.portablePredict(inputs, sums)
		return
	}
	predictAVX2(m, &inputs[0], len(inputs)/2, sums)
}
