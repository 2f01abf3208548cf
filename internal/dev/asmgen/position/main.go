// Position writes the influence kernels of package position.
package main

//go:generate go run . -out ../../../../position/towers_amd64.s

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"example.com/foothold/internal/dev/asmgen/lanes"
)

func main() {
	lanes.Begin()
	influence()
	placements()
	lostReplies()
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

// lostReplies never recounts influence. A new tower changes one direction of
// each cell that it sees, so it takes away the replies that lead by 1 unless they
// already saw an own tower there, and those that lead by 2 if they saw an enemy's.
func lostReplies() {
	lanes.Function("lostRepliesAVX2", "func(own, enemy, empty, moves, byOne, byTwo, first, last uint64) (lost, suspects uint64)")
	var sights [2]lanes.Sight
	var fragile lanes.Fills
	for i, heading := range lanes.Headings {
		sights[i] = heading.Through(board("empty"))
		fragile[i] = lanes.Or(
			lanes.Without(board("byOne"), sights[i].Fill(board("own"))),
			lanes.And(board("byTwo"), sights[i].Fill(board("enemy"))))
	}
	threats := func(reply string) lanes.Vector {
		return lanes.Union(lanes.Or(
			sights[1].Fill(lanes.And(board(reply), fragile[0])),
			sights[0].Fill(lanes.And(board(reply), fragile[1]))))
	}
	build.Store(lanes.Lane(lanes.And(threats("first"), threats("last")), 0), build.Return("suspects"))

	lost := lanes.Load(lanes.Every(0))
	for i, sight := range sights {
		// A reply is no move, so it sees seven at most.
		for weight, digit := range sight.Count(board("moves"))[:3] {
			lost = lanes.Plus(lost, lanes.ShiftUp(lanes.Count(lanes.And(digit, fragile[i])), uint8(weight)))
		}
	}
	lost = lanes.Plus(lost, lanes.SwapHalves(lost))
	build.Store(lanes.Lane(lanes.Plus(lost, lanes.SwapNeighbours(lost)), 0), build.Return("lost"))
	lanes.Return()
}
