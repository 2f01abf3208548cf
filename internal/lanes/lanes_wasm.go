//go:build goexperiment.simd && go1.27 && (arm64 || wasm) && !purego

package lanes

import (
	"math/bits"
	"simd/archsimd"
	"unsafe"
)

// Kernels names the kernels in use.
func Kernels() string { return "SIMD128" }

func up(b Boards, bits uint64) Boards { return b.ShiftAllLeft(bits) }

func down(b Boards, bits uint64) Boards { return b.ShiftAllRight(bits) }

// West moves every cell one file west. A shift of bytes would be slow in a browser on x86.
func West(b Boards) Boards { return b.ShiftAllRight(1).And(Both(uint64(NotFileH))) }

// MulAdd16 is a*b + sum.
func MulAdd16(a, b, sum archsimd.Int16x8) archsimd.Int16x8 { return a.Mul(b).Add(sum) }

// Products is four numbers that add up to the dot product of a and b.
func Products(a, b archsimd.Int16x8) archsimd.Int32x4 { return a.MulWidenLo(b).Add(a.MulWidenHi(b)) }

// Total is the sum of the lanes.
func Total(v archsimd.Int32x4) int32 {
	v = v.Add(v.ToBits().ReshapeToUint64s().ShiftAllRight(32).ReshapeToUint32s().BitsToInt32())
	return v.GetElem(0) + v.GetElem(2)
}

// Count is the cells in each of eight sets, a byte for each, for the first lane and for the second.
func Count(sets *[8]Boards, first, second *[8]uint8) {
	boards := (*[8][2]uint64)(unsafe.Pointer(sets))
	for i := range boards {
		first[i], second[i] = uint8(bits.OnesCount64(boards[i][0])), uint8(bits.OnesCount64(boards[i][1]))
	}
}

// Dots sets products[i] to the dot product of row i and the vector, for each bit i of wanted. That must not be 0.
//
//go:noescape
func Dots(rows *[128]int16, wanted uint64, vector *[128]int16, products *[64]int32)

// AddLayer adds the inputs, times their weights, to the sums of 32 units. The number of inputs must be a multiple of 4.
// weights is the first of a list, in which each entry has every unit's weights for two inputs.
//
//go:noescape
func AddLayer(sums *[32]int32, weights *[32][2]int16, inputs []int16)
