//go:build purego || !(amd64 || (goexperiment.simd && go1.27 && (arm64 || wasm)))

package cotanak

func besiegeAll(nodes []*Node, board bitboard, moverAttacks bool) {
	portableBesiege(nodes, board, moverAttacks)
}

func surveyAll(nodes []*Node, board bitboard) { portableSurvey(nodes, board) }
