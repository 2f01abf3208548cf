// Network writes the kernels of package network.
package main

//go:generate go run . -out ../../../../eval/network/kernels_amd64.s

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"example.com/foothold/internal/dev/asmgen/lanes"
)

const (
	cells       = 64
	vectorBytes = 32
	rowShift    = 8
	rowBytes    = 1 << rowShift
	// stateShift gives the bytes between one state's rows and the next's.
	stateShift = rowShift + 6
	one        = 1 << 10
)

func main() {
	lanes.Begin()
	spread()
	update()
	dots()
	build.Generate()
}

// row is a whole row of weights in registers.
type row [rowBytes / vectorBytes]lanes.Vector

func loadRow(from operand.Mem) (r row) {
	for i := range r {
		r[i] = lanes.Load(from.Offset(i * vectorBytes))
	}
	return r
}

// combine applies an instruction to r and a row in memory, in place.
func (r row) combine(instruction func(...operand.Op), with operand.Mem) {
	for i, part := range r {
		instruction(with.Offset(i*vectorBytes), part, part)
	}
}

func (r row) store(to operand.Mem) {
	for i, part := range r {
		build.VMOVDQU(part, to.Offset(i*vectorBytes))
	}
}

func spread() {
	lanes.Function("spreadAVX2", "func(digits, states *byte)")
	const everyByte, digitCount = 0x0101010101010101, 6
	digits, states := lanes.Pointer("digits"), lanes.Pointer("states")
	ownBit := lanes.Load(lanes.Every(0x8040201008040201))
	for half := range uint64(2) {
		first := 4 * half * everyByte
		ranks := lanes.Load(lanes.Constant([4]uint64{first, first + everyByte, first + 2*everyByte, first + 3*everyByte}))
		bytes := lanes.Xor(ranks, ranks)
		for i := digitCount - 1; i >= 0; i-- {
			rank := lanes.Apply(lanes.Variadic(build.VPSHUFB), lanes.Broadcast(digits.Offset(8*i)), ranks)
			set := lanes.Apply(lanes.Variadic(build.VPCMPEQB), lanes.And(rank, ownBit), ownBit)
			build.VPADDB(bytes, bytes, bytes)
			build.VPSUBB(set, bytes, bytes)
		}
		build.VMOVDQU(bytes, states.Offset(int(half)*vectorBytes))
	}
	lanes.Return()
}

// update takes two rows for each changed cell, or starts afresh with one for every cell if that is fewer.
func update() {
	lanes.Function("updateAVX2", "func(rows, layer, states, stage, active *byte)")
	rows, layer, states := lanes.Pointer("rows"), lanes.Pointer("layer"), lanes.Pointer("states")
	old := layer.Offset(rowBytes)
	changed, count, cell := differing(old, states), build.GP64(), build.GP64()
	sum := loadRow(layer)
	build.POPCNTQ(changed, count)
	build.JZ(operand.LabelRef("activate"))
	build.CMPQ(count, operand.U8(cells/2))
	build.JA(operand.LabelRef("afresh"))

	build.Label("changed")
	build.TZCNTQ(changed, cell)
	sum.combine(build.VPSUBW, cellRow(rows, old, cell))
	sum.combine(build.VPADDW, cellRow(rows, states, cell))
	build.BLSRQ(changed, changed)
	build.JNZ(operand.LabelRef("changed"))
	build.JMP(operand.LabelRef("activate"))

	build.Label("afresh")
	for _, part := range sum {
		build.VPXOR(part, part, part)
	}
	build.MOVQ(operand.U32(cells-1), cell)
	build.Label("every")
	sum.combine(build.VPADDW, cellRow(rows, states, cell))
	build.DECQ(cell)
	build.JGE(operand.LabelRef("every"))

	build.Label("activate")
	sum.store(layer)
	for offset := 0; offset < cells; offset += vectorBytes {
		build.VMOVDQU(lanes.Load(states.Offset(offset)), old.Offset(offset))
	}
	activate(sum)
	lanes.Return()
}

func activate(sum row) {
	sum.combine(build.VPADDW, lanes.Pointer("stage"))
	zero := lanes.Xor(sum[0], sum[0])
	for _, part := range sum {
		build.VPMAXSW(zero, part, part)
	}
	all := ^uint64(0)
	sum[0] = lanes.Or(lanes.And(sum[0], lanes.Constant([4]uint64{all << 16, all, all, all})), lanes.Constant([4]uint64{one}))
	sum.store(lanes.Pointer("active"))
}

// differing is the cells whose states differ.
func differing(a, b operand.Mem) reg.GPVirtual {
	var same [2]reg.GPVirtual
	for half := range same {
		same[half] = build.GP64()
		offset := half * vectorBytes
		build.VPMOVMSKB(lanes.Apply(lanes.Variadic(build.VPCMPEQB), lanes.Load(a.Offset(offset)), b.Offset(offset)), same[half].As32())
	}
	build.SHLQ(operand.U8(cells/2), same[1])
	build.ORQ(same[1], same[0])
	build.NOTQ(same[0])
	return same[0]
}

func cellRow(rows, states operand.Mem, cell reg.Register) operand.Mem {
	address := build.GP64()
	build.MOVBQZX(states.Idx(cell, 1), address)
	build.SHLQ(operand.U8(stateShift-rowShift), address)
	build.ADDQ(cell, address)
	return rowAt(rows, address)
}

// rowAt turns an index into the address of its row.
func rowAt(rows operand.Mem, index reg.Register) operand.Mem {
	build.SHLQ(operand.U8(rowShift), index)
	build.ADDQ(rows.Base, index)
	return operand.Mem{Base: index}
}

func dots() {
	lanes.Function("dotsAVX2", "func(rows *byte, wanted uint64, vector, products *byte)")
	rows, products := lanes.Pointer("rows"), lanes.Pointer("products")
	vector := loadRow(lanes.Pointer("vector"))
	wanted, index, address := build.Load(build.Param("wanted"), build.GP64()), build.GP64(), build.GP64()
	add := func(a, b lanes.Vector) lanes.Vector { return lanes.Apply(lanes.Variadic(build.VPADDD), a, b) }

	build.Label("next")
	build.TZCNTQ(wanted, index)
	build.MOVQ(index, address)
	weights := rowAt(rows, address)
	sum := lanes.Apply(lanes.Variadic(build.VPMADDWD), vector[0], weights)
	for i := 1; i < len(vector); i++ {
		sum = add(sum, lanes.Apply(lanes.Variadic(build.VPMADDWD), vector[i], weights.Offset(i*vectorBytes)))
	}
	sum = add(sum, lanes.SwapHalves(sum))
	sum = add(sum, lanes.SwapNeighbours(sum))
	sum = add(sum, lanes.Apply(lanes.Variadic(build.VPSRLQ), sum, operand.U8(32)))
	build.VMOVD(sum.AsX(), products.Idx(index, 4))
	build.BLSRQ(wanted, wanted)
	build.JNZ(operand.LabelRef("next"))
	lanes.Return()
}
