// Train writes the floating-point kernels of package train. They use no fused
// multiply-add, so that the portable twins round in the same way.
package main

//go:generate go run . -out ../../../train/kernels_amd64.s

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"example.com/foothold/internal/dev/asmgen/lanes"
)

const (
	rowBytes    = 128 * 4
	vectorBytes = 32
	// A row is worked on in strips, which fit in the registers.
	stripVectors = 8
	stripBytes   = stripVectors * vectorBytes
)

func main() {
	lanes.Begin()
	gather()
	scatter()
	dots()
	adam()
	build.Generate()
}

func add(a lanes.Vector, b operand.Op) lanes.Vector {
	return lanes.Apply(lanes.Variadic(build.VADDPS), a, b)
}

func multiply(a lanes.Vector, b operand.Op) lanes.Vector {
	return lanes.Apply(lanes.Variadic(build.VMULPS), a, b)
}

func broadcast(from operand.Mem) lanes.Vector {
	v := build.YMM()
	build.VBROADCASTSS(from, v)
	return v
}

// eachTerm emits a loop over at least one term, and gives the body the term's row and weight.
func eachTerm(label string, body func(row, weight operand.Mem)) {
	rows, term := lanes.Pointer("rows"), lanes.Pointer("terms")
	left := build.Load(build.Param("count"), build.GP64())
	build.Label(label)
	row := build.GP64()
	build.MOVLQZX(term, row)
	build.IMUL3Q(operand.U32(rowBytes), row, row)
	build.ADDQ(rows.Base, row)
	body(operand.Mem{Base: row}, term.Offset(4))
	build.ADDQ(operand.U8(8), term.Base)
	build.DECQ(left)
	build.JNZ(operand.LabelRef(label))
}

// eachStrip emits the body for each strip of the vector, which it holds in registers.
func eachStrip(body func(label string, offset int, strip []lanes.Vector)) {
	for offset := 0; offset < rowBytes; offset += stripBytes {
		vector := lanes.Pointer("vector")
		strip := make([]lanes.Vector, stripVectors)
		for i := range strip {
			strip[i] = lanes.Load(vector.Offset(offset + i*vectorBytes))
		}
		body("strip"+string(rune('A'+offset/stripBytes)), offset, strip)
	}
}

const rowsSignature = "func(rows, terms *byte, count int, vector *byte)"

func gather() {
	lanes.Function("gatherAVX2", rowsSignature)
	eachStrip(func(label string, offset int, sums []lanes.Vector) {
		eachTerm(label, func(row, weight operand.Mem) {
			scale := broadcast(weight)
			for i, sum := range sums {
				build.VADDPS(multiply(scale, row.Offset(offset+i*vectorBytes)), sum, sum)
			}
		})
		vector := lanes.Pointer("vector")
		for i, sum := range sums {
			build.VMOVUPS(sum, vector.Offset(offset+i*vectorBytes))
		}
	})
	lanes.Return()
}

func scatter() {
	lanes.Function("scatterAVX2", rowsSignature)
	eachStrip(func(label string, offset int, strip []lanes.Vector) {
		eachTerm(label, func(row, weight operand.Mem) {
			scale := broadcast(weight)
			for i, part := range strip {
				cells := row.Offset(offset + i*vectorBytes)
				build.VMOVUPS(add(multiply(scale, part), cells), cells)
			}
		})
	})
	lanes.Return()
}

func dots() {
	lanes.Function("dotsAVX2", rowsSignature)
	vector := lanes.Pointer("vector")
	eachTerm("next", func(row, weight operand.Mem) {
		sum := multiply(lanes.Load(vector), row)
		for offset := vectorBytes; offset < rowBytes; offset += vectorBytes {
			sum = add(sum, multiply(lanes.Load(vector.Offset(offset)), row.Offset(offset)))
		}
		build.VMOVSS(total(sum), weight)
	})
	lanes.Return()
}

// total adds eight lanes: the halves first, and then neighbours.
func total(v lanes.Vector) reg.Register {
	four := add(v, lanes.SwapHalves(v)).AsX()
	build.VHADDPS(four, four, four)
	build.VHADDPS(four, four, four)
	return four
}

func adam() {
	lanes.Function("adamAVX2", "func(weights, gradients, means, squares *byte, bytes int, step *byte)")
	weights, gradients, means, squares := lanes.Pointer("weights"), lanes.Pointer("gradients"), lanes.Pointer("means"), lanes.Pointer("squares")
	step := lanes.Pointer("step")
	field := func(i int) lanes.Vector { return broadcast(step.Offset(4 * i)) }
	beta1, oneMinusBeta1, beta2, oneMinusBeta2 := field(0), field(1), field(2), field(3)
	rate, keepWeight, epsilon, floor := field(4), field(5), field(6), field(7)
	offset := build.Load(build.Param("bytes"), build.GP64())
	at := func(array operand.Mem) operand.Mem { return array.Idx(offset, 1).Offset(-vectorBytes) }

	build.Label("next")
	gradient := add(floor, at(gradients))
	mean := add(multiply(beta1, at(means)), multiply(oneMinusBeta1, gradient))
	square := add(multiply(beta2, at(squares)), multiply(oneMinusBeta2, multiply(gradient, gradient)))
	build.VMOVUPS(lanes.Xor(floor, floor), at(gradients))
	build.VMOVUPS(mean, at(means))
	build.VMOVUPS(square, at(squares))
	build.VSQRTPS(square, square)
	change := lanes.Apply(lanes.Variadic(build.VDIVPS), multiply(rate, mean), add(square, epsilon))
	build.VMOVUPS(lanes.Apply(lanes.Variadic(build.VSUBPS), multiply(keepWeight, at(weights)), change), at(weights))
	build.SUBQ(operand.U8(vectorBytes), offset)
	build.JNZ(operand.LabelRef("next"))
	lanes.Return()
}
