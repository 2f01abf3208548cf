// Cost writes the kernel of the solver's package cost.
package main

//go:generate go run . -out ../../../../search/solver/internal/cost/kernels_amd64.s

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"example.com/foothold/internal/dev/asmgen/lanes"
)

func main() {
	lanes.Begin()
	predict()
	build.Generate()
}

// predict is predictAVX2: see portablePredict.
func predict() {
	const (
		vector, layer              = 32, 4 * 32
		biases, outputs, firstPair = 0, layer, 4 * layer
		hiddenShift                = 13
	)
	lanes.Function("predictAVX2", "func(model, inputs *byte, pairs int, sums *[4]int32)")
	model, inputs := lanes.Pointer("model"), lanes.Pointer("inputs")
	pairs, weights := build.Load(build.Param("pairs"), build.GP64()), build.GP64()
	build.LEAQ(model.Offset(firstPair), weights)
	var hidden [layer / vector]lanes.Vector
	for i := range hidden {
		hidden[i] = lanes.Load(model.Offset(biases + i*vector))
	}
	build.Label("pair")
	two := build.YMM()
	build.VPBROADCASTD(inputs, two)
	for i, sum := range hidden {
		build.VPADDD(lanes.Apply(lanes.Variadic(build.VPMADDWD), two, operand.Mem{Base: weights}.Offset(i*vector)), sum, sum)
	}
	build.ADDQ(operand.U32(layer), weights)
	build.ADDQ(operand.U8(4), inputs.Base)
	build.DECQ(pairs)
	build.JNZ(operand.LabelRef("pair"))

	for _, sum := range hidden {
		build.VPSRAD(operand.U8(hiddenShift), sum, sum)
		build.VPMAXSD(lanes.Every(0), sum, sum)
	}
	var totals [3]lanes.Vector
	for output := range totals {
		totals[output] = lanes.Load(lanes.Every(0))
		for i, unit := range hidden {
			product := lanes.Apply(lanes.Variadic(build.VPMULLD), unit, model.Offset(outputs+output*layer+i*vector))
			build.VPADDD(product, totals[output], totals[output])
		}
	}
	all := lanes.Apply(build.VPHADDD, lanes.Apply(build.VPHADDD, totals[0], totals[1]), lanes.Apply(build.VPHADDD, totals[2], totals[2]))
	build.VPADDD(lanes.SwapHalves(all), all, all)
	build.VMOVDQU(all.AsX(), lanes.Pointer("sums"))
	lanes.Return()
}
