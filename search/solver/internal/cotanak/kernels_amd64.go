//go:build !purego

package cotanak

import "example.com/foothold/internal/lanes"

//go:noescape
func besiegeByMoverAVX2(nodes *batch, board bitboard)

//go:noescape
func besiegeByOpponentAVX2(nodes *batch, board bitboard)

//go:noescape
func surveyAVX2(nodes *batch, board bitboard)

func besiegeAll(nodes []*Node, board bitboard, moverAttacks bool) {
	if !lanes.HasAVX2 {
		portableBesiege(nodes, board, moverAttacks)
		return
	}
	for i := 0; i < len(nodes); i += len(batch{}) {
		if four := batchOf(nodes[i:]); moverAttacks {
			besiegeByMoverAVX2(&four, board)
		} else {
			besiegeByOpponentAVX2(&four, board)
		}
	}
}

func surveyAll(nodes []*Node, board bitboard) {
	if !lanes.HasAVX2 {
		portableSurvey(nodes, board)
		return
	}
	for i := 0; i < len(nodes); i += len(batch{}) {
		four := batchOf(nodes[i:])
		surveyAVX2(&four, board)
	}
}
