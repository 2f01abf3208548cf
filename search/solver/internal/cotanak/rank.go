package cotanak

import (
	"encoding/binary"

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

func (r *rules) ranker() *Ranker {
	if r.Size() > position.Cotanak.UsualSize() {
		return &LargeRanker
	}
	return &UsualRanker
}

// rank is the place of a reduced node among its siblings, in a test against its own beta.
func (r *rules) rank(n *Node, beta int) int {
	// All margins have one parity, so two betas ask each question.
	beta += (beta ^ n.upper) & 1
	left := r.empty(n).Count()
	// One store, since a load that spans two narrower ones would stall.
	binary.LittleEndian.PutUint64(n.Features[testFeatures:], signedFeature(n.upper-beta)|
		signedFeature(n.lower-beta)<<8|signedFeature(n.margin()-beta)<<16|signedFeature(min(max(n.waits, -3), 3))<<24|
		uint64(left)<<32|uint64(left&1)<<40|uint64(n.move/position.Pass)<<48|uint64(n.waits>>8&1)<<56)
	return int(r.ranker().Rank(&n.Features))
}

func signedFeature(value int) uint64 { return uint64(value+featureZero) & 127 }

func (k *Ranker) portableRank(f *Features) int32 {
	hidden := k.Biases
	for pair := range k.Inputs {
		first, second := int16(f[2*pair]), int16(f[2*pair+1])
		for unit, weights := range &k.Inputs[pair] {
			hidden[unit] += first*int16(weights[0]) + second*int16(weights[1])
		}
	}
	var rank int32
	for unit, sum := range &hidden {
		rank += int32(max(sum, 0)) * int32(k.Outputs[unit])
	}
	return rank
}
