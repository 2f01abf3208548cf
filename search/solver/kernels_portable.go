//go:build !amd64 || purego

package solver

func besiegeAll(nodes []*node, board bitboard, moverAttacks bool) {
	portableBesiege(nodes, board, moverAttacks)
}

func surveyAll(nodes []*node, board bitboard) { portableSurvey(nodes, board) }

func (k *ranker) rank(f *features) int32 { return k.portableRank(f) }

func prefetch(*bucket) {}
