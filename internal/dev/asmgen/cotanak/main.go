// Cotanak writes the kernels of the solver's package cotanak. Each follows its portable twin
// there line by line, on four nodes at once.
package main

//go:generate go run . -out ../../../../search/solver/internal/cotanak/kernels_amd64.s

import (
	"github.com/mmcloughlin/avo/build"

	"example.com/foothold/internal/dev/asmgen/lanes"
)

func main() {
	lanes.Begin()
	besiege("besiegeByMoverAVX2", own, enemy)
	besiege("besiegeByOpponentAVX2", enemy, own)
	survey()
	rank()
	build.Generate()
}

func rank() {
	const pairs, row = 16, 32
	lanes.Function("rankAVX2", "func(weights, inputs *byte) int32")
	weights, inputs := lanes.Pointer("weights"), lanes.Pointer("inputs")
	hidden := lanes.Load(weights.Offset(pairs * row))
	for pair := range pairs {
		two := build.YMM()
		build.VPBROADCASTW(inputs.Offset(2*pair), two)
		build.VPADDW(lanes.Apply(lanes.Variadic(build.VPMADDUBSW), two, weights.Offset(pair*row)), hidden, hidden)
	}
	build.VPMAXSW(lanes.Every(0), hidden, hidden)
	sums := lanes.Apply(lanes.Variadic(build.VPMADDWD), hidden, weights.Offset((pairs+1)*row))
	build.VPADDD(lanes.SwapHalves(sums), sums, sums)
	build.VPADDD(lanes.SwapNeighbours(sums), sums, sums)
	build.VPADDD(lanes.ShiftDown(sums, 32), sums, sums)
	build.Store(lanes.Lane(sums, 0).As32(), build.ReturnIndex(0))
	lanes.Return()
}
