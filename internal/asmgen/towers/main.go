// Towers writes the influence kernels of package position.
package main

//go:generate go run . -out ../../../position/towers_amd64.s

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"example.com/foothold/internal/asmgen/lanes"
)

func main() {
	lanes.Begin()
	influence()
	placements()
	countReplies()
	build.Generate()
}

func board(name string) lanes.Vector { return lanes.Broadcast(lanes.Argument(name)) }

func influence() {
	lanes.Function("influenceAVX2", "func(own, enemy, empty uint64, counts *[2][4]uint64)")
	empty := board("empty")
	counts := operand.Mem{Base: build.Load(build.Param("counts"), build.GP64())}
	for i, digit := range lanes.Influence(lanes.FillBoth(board("own"), board("enemy"), empty)) {
		both := lanes.And(digit, empty).AsX()
		build.VMOVQ(both, counts.Offset(8*i))
		build.VPEXTRQ(operand.U8(1), both, counts.Offset(32+8*i))
	}
	lanes.Return()
}

func placements() {
	lanes.Function("placementsAVX2", "func(own, enemy, empty uint64) (ownCells, enemyCells uint64)")
	both := lanes.Placements(board("own"), board("enemy"), board("empty"))
	build.Store(lanes.Lane(both, 0), build.Return("ownCells"))
	build.Store(lanes.Lane(both, 1), build.Return("enemyCells"))
	lanes.Return()
}

// countReplies never recounts influence. A new tower changes one direction of
// each cell that it sees, so it takes away the replies that lead by 1 unless they
// already saw an own tower there, and those that lead by 2 if they saw an enemy's.
func countReplies() {
	lanes.Function("countRepliesAVX2", "func(own, enemy, empty, moves, replies, byOne, byTwo uint64) (total, silencing uint64)")
	var sights [2]lanes.Sight
	var fragile lanes.Fills
	for i, heading := range lanes.Headings {
		sights[i] = heading.Through(board("empty"))
		fragile[i] = lanes.Or(
			lanes.Without(board("byOne"), sights[i].Fill(board("own"))),
			lanes.And(board("byTwo"), sights[i].Fill(board("enemy"))))
	}
	moves := build.Load(build.Param("moves"), build.GP64())
	replies := build.Load(build.Param("replies"), build.GP64())
	total, silencing, move, left := build.GP64(), build.GP64(), build.GP64(), build.GP64()
	build.XORQ(total, total)
	build.XORQ(silencing, silencing)

	build.Label("next")
	build.BLSIQ(moves, move)
	single := build.XMM()
	build.VMOVQ(move, single)
	tower := lanes.Broadcast(single)
	lost := lanes.Or(lanes.And(sights[0].Fill(tower), fragile[0]), lanes.And(sights[1].Fill(tower), fragile[1]))
	build.ANDNQ(replies, lanes.Lane(lanes.Union(lost), 0), left)
	build.CMOVQNE(silencing, move)
	build.ORQ(move, silencing)
	build.POPCNTQ(left, left)
	build.ADDQ(left, total)
	build.BLSRQ(moves, moves)
	build.JNZ(operand.LabelRef("next"))

	build.Store(total, build.Return("total"))
	build.Store(silencing, build.Return("silencing"))
	lanes.Return()
}
