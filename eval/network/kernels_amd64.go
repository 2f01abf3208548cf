//go:build !purego

package network

import "golang.org/x/sys/cpu"

var useAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasPOPCNT

//go:noescape
func spreadAVX2(digits *planes, states *States)

//go:noescape
func updateAVX2(rows *Network, layer *layer, states *States, stage, active *Row)

//go:noescape
func dotsAVX2(rows *Row, wanted bitboard, vector *Row, products *[Cells]int32)

func spread(digits *planes, states *States) {
	if !useAVX2 {
		portableSpread(digits, states)
		return
	}
	spreadAVX2(digits, states)
}

func update(n *Network, l *layer, states *States, stage, active *Row) {
	if !useAVX2 {
		portableUpdate(n, l, states, stage, active)
		return
	}
	updateAVX2(n, l, states, stage, active)
}

func dots(rows []Row, wanted bitboard, vector *Row, products *[Cells]int32) {
	if !useAVX2 || wanted == 0 {
		portableDots(rows, wanted, vector, products)
		return
	}
	dotsAVX2(&rows[0], wanted, vector, products)
}
