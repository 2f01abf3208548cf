//go:build !purego

package network

import "example.com/foothold/internal/lanes"

//go:noescape
func spreadAVX2(digits *planes, states *States)

//go:noescape
func updateAVX2(rows *Network, layer *layer, states *States, stage, active *Row)

//go:noescape
func dotsAVX2(rows *Row, wanted bitboard, vector *Row, products *[Cells]int32)

func spread(digits *planes, states *States) {
	if !lanes.HasAVX2 {
		portableSpread(digits, states)
		return
	}
	spreadAVX2(digits, states)
}

func update(n *Network, l *layer, states *States, stage, active *Row) {
	if !lanes.HasAVX2 {
		portableUpdate(n, l, states, stage, active)
		return
	}
	updateAVX2(n, l, states, stage, active)
}

func dots(rows []Row, wanted bitboard, vector *Row, products *[Cells]int32) {
	if !lanes.HasAVX2 || wanted == 0 {
		portableDots(rows, wanted, vector, products)
		return
	}
	dotsAVX2(&rows[0], wanted, vector, products)
}

func (e *Evaluator) sumUnits(stage int, active *Row) {
	if !lanes.HasAVX2 {
		e.portableSumUnits(stage, active)
		return
	}
	dotsAVX2(&e.network.Rows[UnitRow(stage, 0)], 1<<Units-1, active, &e.dots)
}
