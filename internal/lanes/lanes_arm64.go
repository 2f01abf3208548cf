//go:build goexperiment.simd && go1.27 && (arm64 || wasm) && !purego

package lanes

import (
	"encoding/binary"
	"math/bits"
	"simd/archsimd"
	"unsafe"
)

// Kernels names the kernels in use.
func Kernels() string { return "NEON" }

// up spares the three instructions in which ShiftAllLeft makes a vector of counts.
// The processor reads only the low byte of a count, and can fill a vector with a byte in one.
func up(b Boards, bits uint64) Boards {
	return b.Shift(archsimd.BroadcastInt8x16(int8(bits)).ToBits().ReshapeToUint64s().BitsToInt64())
}

func down(b Boards, bits uint64) Boards { return up(b, -bits) }

// West moves every cell one file west.
func West(b Boards) Boards { return b.ReshapeToUint8s().ShiftAllRight(1).ReshapeToUint64s() }

// MulAdd16 is a*b + sum.
func MulAdd16(a, b, sum archsimd.Int16x8) archsimd.Int16x8 { return a.MulAdd(b, sum) }

// Products is four numbers that add up to the dot product of a and b.
func Products(a, b archsimd.Int16x8) archsimd.Int32x4 {
	return a.MulWidenLo(b).Add(a.HiToLo().MulWidenLo(b.HiToLo()))
}

// Total is the sum of the lanes.
func Total(v archsimd.Int32x4) int32 { return v.ReduceSum() }

// Count is the cells in each of eight sets, a byte for each, for the first lane and for the second.
func Count(sets *[8]Boards, first, second *[8]uint8) {
	low, high := countFour((*[4]Boards)(sets[:4])), countFour((*[4]Boards)(sets[4:]))
	counts := low.ConcatEven(high).Add(low.ConcatOdd(high))
	binary.LittleEndian.PutUint64(first[:], counts.ConcatEven(counts).ReshapeToUint64s().GetElem(0))
	binary.LittleEndian.PutUint64(second[:], counts.ConcatOdd(counts).ReshapeToUint64s().GetElem(0))
}

// countFour has two bytes for each board, which add up to its cells.
func countFour(sets *[4]Boards) archsimd.Uint8x16 {
	front := countBytes(sets[0]).ConcatAddPairs(countBytes(sets[1]))
	back := countBytes(sets[2]).ConcatAddPairs(countBytes(sets[3]))
	return front.ConcatAddPairs(back).ReshapeToUint8s()
}

func countBytes(b Boards) archsimd.Uint16x8 {
	return b.ReshapeToUint8s().OnesCount().ReshapeToUint16s()
}

// Dots sets products[i] to the dot product of row i and the vector, for each bit i of wanted. That must not be 0.
func Dots(rows *[128]int16, wanted uint64, vector *[128]int16, products *[64]int32) {
	a, b, c, d := loadFour(vector[:32]), loadFour(vector[32:64]), loadFour(vector[64:96]), loadFour(vector[96:])
	for ; wanted != 0; wanted &= wanted - 1 {
		index := bits.TrailingZeros64(wanted) % 64
		row := (*[128]int16)(unsafe.Add(unsafe.Pointer(rows), index*int(unsafe.Sizeof(*rows))))
		front := a.products(loadFour(row[:32])).Add(b.products(loadFour(row[32:64])))
		products[index] = Total(front.Add(c.products(loadFour(row[64:96]))).Add(d.products(loadFour(row[96:]))))
	}
}

type four struct{ a, b, c, d archsimd.Int16x8 }

func loadFour(from []int16) four {
	return four{
		archsimd.LoadInt16x8Array((*[8]int16)(from)), archsimd.LoadInt16x8Array((*[8]int16)(from[8:])),
		archsimd.LoadInt16x8Array((*[8]int16)(from[16:])), archsimd.LoadInt16x8Array((*[8]int16)(from[24:])),
	}
}

func (f four) products(g four) archsimd.Int32x4 {
	return Products(f.a, g.a).Add(Products(f.b, g.b)).Add(Products(f.c, g.c).Add(Products(f.d, g.d)))
}

// AddLayer adds the inputs, times their weights, to the sums of 32 units. The number of inputs must be a multiple of 4.
// weights is the first of a list, in which each entry has every unit's weights for two inputs.
func AddLayer(sums *[32]int32, weights *[32][2]int16, inputs []int16) {
	var s0, s1, s2, s3, s4, s5, s6, s7 archsimd.Int32x4
	pairs := unsafe.Slice((*uint32)(unsafe.Pointer(&inputs[0])), len(inputs)/2)
	rows := unsafe.Slice((*[8][8]int16)(unsafe.Pointer(weights)), len(pairs))
	for i, pair := range pairs {
		if pair == 0 {
			continue
		}
		both, row := archsimd.BroadcastUint32x4(pair).ReshapeToUint16s().BitsToInt16(), &rows[i]
		add := func(sum archsimd.Int32x4, i int) archsimd.Int32x4 {
			w := archsimd.LoadInt16x8Array(&row[i])
			return sum.Add(both.MulWidenLo(w).ConcatAddPairs(both.HiToLo().MulWidenLo(w.HiToLo())))
		}
		s0, s1, s2, s3 = add(s0, 0), add(s1, 1), add(s2, 2), add(s3, 3)
		s4, s5, s6, s7 = add(s4, 4), add(s5, 5), add(s6, 6), add(s7, 7)
	}
	for i, sum := range [...]archsimd.Int32x4{s0, s1, s2, s3, s4, s5, s6, s7} {
		sum.Add(archsimd.LoadInt32x4(sums[4*i:])).Store(sums[4*i:])
	}
}
