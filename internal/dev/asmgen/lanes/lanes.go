// Package lanes writes AVX2 code on bitboards as expressions: each operation
// emits one instruction and returns a new register of four boards.
package lanes

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The cells that a step east or west can arrive at.
const (
	NotFileA uint64 = 0xfefefefefefefefe
	NotFileH uint64 = 0x7f7f7f7f7f7f7f7f
	AnyFile         = ^uint64(0)
)

// Vector is four bitboards in a register.
type Vector = reg.VecVirtual

var constants = map[[4]uint64]operand.Mem{}

// Begin starts a file that the portable build leaves out.
func Begin() { build.ConstraintExpr("amd64,!purego") }

// Function starts a kernel.
func Function(name, signature string) { build.TEXT(name, build.NOSPLIT, signature) }

// Return ends a kernel, leaving the vector unit ready for Go's own code.
func Return() {
	build.VZEROUPPER()
	build.RET()
}

// Constant is four numbers in read-only memory.
func Constant(values [4]uint64) operand.Mem {
	if _, ok := constants[values]; !ok {
		constants[values] = build.GLOBL(fmt.Sprintf("constant%d", len(constants)), build.RODATA|build.NOPTR)
		for i, value := range values {
			build.DATA(8*i, operand.U64(value))
		}
	}
	return constants[values]
}

// Every is a constant with the same number in each lane.
func Every(value uint64) operand.Mem { return Constant([4]uint64{value, value, value, value}) }

// Argument is where a parameter of the kernel lies.
func Argument(name string) operand.Mem {
	basic, err := build.Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	return basic.Addr
}

// Load reads four boards.
func Load(from operand.Op) Vector {
	v := build.YMM()
	build.VMOVDQU(from, v)
	return v
}

// Broadcast copies one board to every lane.
func Broadcast(from operand.Op) Vector {
	v := build.YMM()
	build.VPBROADCASTQ(from, v)
	return v
}

// Apply emits a three-operand instruction on a and b, and returns its result.
func Apply(instruction func(b, a, result operand.Op), a Vector, b operand.Op) Vector {
	v := build.YMM()
	instruction(b, a, v)
	return v
}

// And is a & b.
func And(a Vector, b operand.Op) Vector { return Apply(build.VPAND, a, b) }

// Or is a | b.
func Or(a Vector, b operand.Op) Vector { return Apply(build.VPOR, a, b) }

// Xor is a ^ b.
func Xor(a Vector, b operand.Op) Vector { return Apply(build.VPXOR, a, b) }

// Plus is a + b, with a number in each lane.
func Plus(a, b Vector) Vector { return Apply(Variadic(build.VPADDQ), a, b) }

// Without is a &^ b.
func Without(a operand.Op, b Vector) Vector { return Apply(build.VPANDN, b, a) }

// Variadic fits an instruction that has optional operands to [Apply].
func Variadic(instruction func(...operand.Op)) func(b, a, result operand.Op) {
	return func(b, a, result operand.Op) { instruction(b, a, result) }
}

// SwapNeighbours exchanges lane 0 with 1, and 2 with 3.
func SwapNeighbours(a Vector) Vector { return Apply(Variadic(build.VPSHUFD), a, operand.U8(0x4e)) }

// SwapHalves exchanges lanes 0 and 1 with 2 and 3.
func SwapHalves(a Vector) Vector { return Apply(Variadic(build.VPERMQ), a, operand.U8(0x4e)) }

// Lane moves lane 0 or 1 to a general register.
func Lane(a Vector, lane int) reg.GPVirtual {
	r := build.GP64()
	if lane == 0 {
		build.VMOVQ(a.AsX(), r)
	} else {
		build.VPEXTRQ(operand.U8(1), a.AsX(), r)
	}
	return r
}

// Number is a count for every cell: one vector for each binary digit, lowest first.
type Number []Vector

// Add sums two numbers of equal length, neither above its own top digit's value.
func Add(a, b Number) Number {
	sum, carry := Number{Xor(a[0], b[0])}, And(a[0], b[0])
	for i := 1; i < len(a); i++ {
		differ, both := Xor(a[i], b[i]), And(a[i], b[i])
		sum = append(sum, Xor(differ, carry))
		if i < len(a)-1 {
			both = Or(both, And(differ, carry))
		}
		carry = both
	}
	return append(sum, carry)
}

// Greater is the cells where a exceeds b.
func Greater(a, b Number) Vector {
	greater := Without(a[0], b[0])
	for i := 1; i < len(a); i++ {
		greater = Or(Without(a[i], b[i]), Without(greater, Xor(a[i], b[i])))
	}
	return greater
}

// Map applies f to every digit.
func (n Number) Map(f func(Vector) Vector) Number {
	mapped := make(Number, len(n))
	for i, digit := range n {
		mapped[i] = f(digit)
	}
	return mapped
}
