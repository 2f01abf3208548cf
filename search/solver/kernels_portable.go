//go:build !amd64 || purego

package solver

func besiegeAll(nodes []*node, board bitboard, moverAttacks bool) {
	portableBesiege(nodes, board, moverAttacks)
}

func surveyAll(nodes []*node, board bitboard) { portableSurvey(nodes, board) }

func rush(sides, others, grounds *quad, first *leads, r *rules) {
	portableRush(sides, others, grounds, first, r)
}

func (k *ranker) rank(f *features) int32 { return k.portableRank(f) }

func prefetch(*bucket) {}

func (m *costModel) predict(inputs []int16, sums *[4]int32) { m.portablePredict(inputs, sums) }
