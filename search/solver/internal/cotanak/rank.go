package cotanak

import (
	"example.com/foothold/internal/lanes"
	"example.com/foothold/position"
)

// The shape of a ranker.
const (
	FeatureCount = 32
	HiddenUnits  = 16
	// featureZero stands for 0 in a feature that can be negative.
	featureZero = 64
)

// Features describe a node to the ranker, in four groups of eight. Each is below 128.
type Features [FeatureCount]uint8

// Where the groups start.
const (
	ownFeatures = 8 * iota
	enemyFeatures
	boardFeatures
	testFeatures
)

func (f *Features) count(start int, sets [8]bitboard) {
	for i, cells := range sets {
		f[start+i] = uint8(cells.Count())
	}
}

// Ranker is a tiny network that orders a node's children: the lowest rank goes
// to the move most likely to succeed with a small proof. It proves nothing, so
// its sums may wrap. Package moveorder makes its weights.
type Ranker struct {
	// Inputs holds each unit's weights for two features at a time, as AVX2 multiplies them.
	Inputs  [FeatureCount / 2][HiddenUnits][2]int8
	Biases  [HiddenUnits]int16
	Outputs [HiddenUnits]int16
}

// rank is the place of a reduced node among its siblings, in a test against its own beta.
func (w *Worker) rank(n *Node, beta int) int {
	// All margins have one parity, so two betas ask each question.
	beta += (beta ^ n.upper) & 1
	left := w.rules.empty(n).Count()
	// One store, since a load that spans two narrower ones would stall.
	lanes.PutWord((*[8]byte)(n.Features[testFeatures:]), signedFeature(n.upper-beta)|
		signedFeature(n.lower-beta)<<8|signedFeature(n.margin()-beta)<<16|signedFeature(min(max(n.waits, -3), 3))<<24|
		uint64(left)<<32|uint64(left&1)<<40|uint64(n.move/position.Pass)<<48|uint64(n.waits>>8&1)<<56)
	return int(w.ranker.Rank(&n.Features))
}

func signedFeature(value int) uint64 { return uint64(value+featureZero) & 127 }

func rankerFor(size int) *ReadyRanker {
	if size > position.Cotanak.UsualSize() {
		return LargeRanker.Ready()
	}
	return UsualRanker.Ready()
}

// packedBits holds any sum of one unit's weights times the features.
const packedBits = 21

// ReadyRanker is a ranker, with its weights laid out again for the kernels that are written in Go.
type ReadyRanker struct {
	*Ranker
	// wide is each feature's weights, eight to a vector.
	wide [FeatureCount][HiddenUnits / 8][8]int16
	// packed is the same three to a word, so that one multiplication serves three units.
	packed [FeatureCount][(HiddenUnits + 2) / 3]int64
}

// Ready prepares a ranker for use.
func (k *Ranker) Ready() *ReadyRanker {
	ready := &ReadyRanker{Ranker: k}
	for feature := range FeatureCount {
		for unit, weights := range &k.Inputs[feature/2] {
			weight := weights[feature%2]
			ready.wide[feature][unit/8][unit%8] = int16(weight)
			ready.packed[feature][unit/3] += int64(weight) << (unit % 3 * packedBits)
		}
	}
	return ready
}

func (k *ReadyRanker) portableRank(f *Features) int32 {
	// The start keeps each sum positive, so that none borrows from the next. Sixteen bits do not show it.
	const start = 1<<(packedBits-1) | 1<<(2*packedBits-1)
	var s0, s1, s2, s3, s4, s5 int64 = start, start, start, start, start, start
	for i, feature := range f {
		value, w := int64(feature), &k.packed[i]
		s0, s1, s2 = s0+value*w[0], s1+value*w[1], s2+value*w[2]
		s3, s4, s5 = s3+value*w[3], s4+value*w[4], s5+value*w[5]
	}
	output := func(unit int, sum int64) int32 {
		return int32(max(int16(sum)+k.Biases[unit], 0)) * int32(k.Outputs[unit])
	}
	rank := output(15, s5)
	for i, sum := range [...]int64{s0, s1, s2, s3, s4} {
		rank += output(3*i, sum) + output(3*i+1, sum>>packedBits) + output(3*i+2, sum>>(2*packedBits))
	}
	return rank
}
