//go:build !amd64 || purego

package towers

func rush(sides, others, grounds *quad, first *leads, r *rules) {
	portableRush(sides, others, grounds, first, r)
}

func (m *CostModel) predict(inputs []int16, sums *[4]int32) { m.portablePredict(inputs, sums) }
