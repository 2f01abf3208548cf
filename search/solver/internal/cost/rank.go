package cost

import (
	"math"
	"sync"
)

// A rank is the logarithm of a number of nodes, in 256ths.

// Hopeless is the rank of a move that is known to fail.
const Hopeless = 30 << Shift

// LogSum is the logarithm of the sum of two numbers, given their logarithms.
func LogSum(a, b int32) int32 {
	return max(a, b) + int32(logOnePlus[min(uint32(max(a-b, b-a))/4, uint32(len(logOnePlus)-1))])
}

// logOnePlus is ln(1 + exp(-x)) for every fourth x, all in 256ths.
var logOnePlus [512]uint8

var fillLogOnePlus = sync.OnceFunc(func() {
	for i := range logOnePlus {
		logOnePlus[i] = uint8(math.Round(256 * math.Log1p(math.Exp(-float64(i)/64))))
	}
})

// NodesOf is the same on every processor, since a whole power takes only multiplications.
// The last bit of math.Exp is not, and where probes are equal it would decide which of them a sample keeps.
func NodesOf(rank int32) float64 {
	const perRank = 1.0039138893383475 // e to the power of 1/256
	return math.Pow(perRank, float64(rank))
}

// RankOf is the nearest rank. The last bit of math.Log has no say in it.
func RankOf(nodes float64) int32 {
	below := int32(math.Floor(math.Log(nodes) * (1 << Shift)))
	if nodes*nodes < NodesOf(2*below+1) {
		return below
	}
	return below + 1
}
