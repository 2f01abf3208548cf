package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"example.com/foothold/internal/dev/asmgen/lanes"
)

// Where the fields of a node lie, in bytes.
const (
	own, enemy                                = 0, 32
	pieces, moves, ground, conceded           = 0, 8, 16, 24
	keyA, keyB                                = 64, 72
	ownFeatures, enemyFeatures, boardFeatures = 80, 88, 96
)

// batch is four nodes, one for each lane.
type batch [4]operand.Mem

// beginBatch starts a kernel that works on four nodes.
func beginBatch(name string) (nodes batch) {
	lanes.Function(name, "func(nodes *byte, board uint64)")
	list := lanes.Pointer("nodes")
	for i := range nodes {
		address := build.GP64()
		build.MOVQ(list.Offset(8*i), address)
		nodes[i] = operand.Mem{Base: address}
	}
	return nodes
}

func (b batch) load(field int) lanes.Vector {
	all := lanes.Broadcast(b[0].Offset(field))
	for lane := 1; lane < len(b); lane++ {
		build.VPBLENDD(operand.U8(3<<(2*lane)), lanes.Broadcast(b[lane].Offset(field)), all, all)
	}
	return all
}

func (b batch) store(field int, value lanes.Vector) {
	for i, half := range [2]lanes.Vector{value, lanes.SwapHalves(value)} {
		build.VMOVQ(half.AsX(), b[2*i].Offset(field))
		build.VMOVHPS(half.AsX(), b[2*i+1].Offset(field))
	}
}

// count stores a group of features. Each set is made just before it is counted, to spare registers.
func (b batch) count(field int, sets [8]func() lanes.Vector) {
	packed := lanes.Count(sets[0]())
	for i, set := range sets[1:] {
		packed = lanes.Or(packed, lanes.ShiftUp(lanes.Count(set()), uint8(8*(i+1))))
	}
	b.store(field, packed)
}

// emptyBetween is the cells of the board that neither side holds.
func emptyBetween(a, b lanes.Vector) lanes.Vector {
	return lanes.Without(lanes.Broadcast(lanes.Argument("board")), lanes.Or(a, b))
}
