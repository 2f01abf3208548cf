package solver

import (
	"encoding/binary"

	"example.com/foothold/position"
)

const (
	featureCount = 32
	hiddenUnits  = 16
	// featureZero stands for 0 in a feature that can be negative.
	featureZero = 64
)

// features describe a Çotanak node to the ranker, in four groups of eight. Each is below 128.
type features [featureCount]uint8

// Where the groups start.
const (
	ownFeatures = 8 * iota
	enemyFeatures
	boardFeatures
	testFeatures
)

func (f *features) count(start int, sets [8]bitboard) {
	for i, cells := range sets {
		f[start+i] = uint8(cells.Count())
	}
}

// ranker is a tiny network that orders a node's children: the lowest rank goes
// to the move most likely to succeed with a small proof. It proves nothing, so
// its sums may wrap. internal/dev/moveorder makes its weights.
type ranker struct {
	// Inputs holds each unit's weights for two features at a time, as AVX2 multiplies them.
	Inputs  [featureCount / 2][hiddenUnits][2]int8
	Biases  [hiddenUnits]int16
	Outputs [hiddenUnits]int16
}

func (r *rules) cotanakRanker() *ranker {
	if r.Size() > position.Cotanak.UsualSize() {
		return &largeCotanakRanker
	}
	return &cotanakRanker
}

// rank is the place of a reduced Çotanak node among its siblings, in a test against its own beta.
func (r *rules) rank(n *node, beta int) int {
	// All margins have one parity, so two betas ask each question.
	beta += (beta ^ n.upper) & 1
	left := r.empty(n).Count()
	// One store, since a load that spans two narrower ones would stall.
	binary.LittleEndian.PutUint64(n.features[testFeatures:], signedFeature(n.upper-beta)|signedFeature(n.lower-beta)<<8|
		signedFeature(n.margin()-beta)<<16|signedFeature(min(max(n.waits, -3), 3))<<24|
		uint64(left)<<32|uint64(left&1)<<40|uint64(n.move/position.Pass)<<48|uint64(n.waits>>8&1)<<56)
	return int(r.cotanakRanker().rank(&n.features))
}

func signedFeature(value int) uint64 { return uint64(value+featureZero) & 127 }

func (k *ranker) portableRank(f *features) int32 {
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
