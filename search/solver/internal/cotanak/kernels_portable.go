//go:build !amd64 || purego

package cotanak

func besiegeAll(nodes []*Node, board bitboard, moverAttacks bool) {
	portableBesiege(nodes, board, moverAttacks)
}

func surveyAll(nodes []*Node, board bitboard) { portableSurvey(nodes, board) }

// Rank is lowest for the child to try first.
func (k *Ranker) Rank(f *Features) int32 { return k.portableRank(f) }
