//go:build !purego

package solver

import "golang.org/x/sys/cpu"

var useAVX2 = cpu.X86.HasAVX2

//go:noescape
func besiegeByMoverAVX2(nodes *batch, board bitboard)

//go:noescape
func besiegeByOpponentAVX2(nodes *batch, board bitboard)

//go:noescape
func surveyAVX2(nodes *batch, board bitboard)

//go:noescape
func rushAVX2(sides, others, grounds *quad, leads *leads, board bitboard)

//go:noescape
func rankAVX2(weights *ranker, inputs *features) int32

//go:noescape
func predictAVX2(model *costModel, inputs *int16, pairs int, sums *[4]int32)

// prefetch starts to load a bucket into the cache.
//
//go:noescape
func prefetch(line *bucket)

func besiegeAll(nodes []*node, board bitboard, moverAttacks bool) {
	if !useAVX2 {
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

func surveyAll(nodes []*node, board bitboard) {
	if !useAVX2 {
		portableSurvey(nodes, board)
		return
	}
	for i := 0; i < len(nodes); i += len(batch{}) {
		four := batchOf(nodes[i:])
		surveyAVX2(&four, board)
	}
}

func rush(sides, others, grounds *quad, first *leads, r *rules) {
	if !useAVX2 {
		portableRush(sides, others, grounds, first, r)
		return
	}
	rushAVX2(sides, others, grounds, first, r.Board())
}

func (k *ranker) rank(f *features) int32 {
	if !useAVX2 {
		return k.portableRank(f)
	}
	return rankAVX2(k, f)
}

func (m *costModel) predict(inputs []int16, sums *[4]int32) {
	if !useAVX2 {
		m.portablePredict(inputs, sums)
		return
	}
	predictAVX2(m, &inputs[0], len(inputs)/2, sums)
}
