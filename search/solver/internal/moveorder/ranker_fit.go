package main

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"example.com/foothold/search/solver/internal/cotanak"
)

func fitRanker(random *rand.Rand, samples []Sample, steps int) *cotanak.Ranker {
	const batchSize, firstRate, decay = 128, 0.02, 0.01
	size := shape{inputs: cotanak.FeatureCount, units: cotanak.HiddenUnits, outputs: 1, noise: 0.15, leastSpread: 1}
	var examples [][]float64
	for _, c := range slices.Concat(samples...) {
		examples = append(examples, floats(c.Features[:]))
	}
	m := newPerceptron(random, size, slices.Values(examples))
	m.fit(steps, firstRate, decay, func() {
		for range batchSize {
			m.addRegret(samples[random.IntN(len(samples))])
		}
	})
	return m.ranker()
}

// addRegret adds the gradient of the regret of a pick made at random by rank. A little
// cross-entropy is mixed in, since that regret is flat where a pick is sure but wrong.
func (m *perceptron) addRegret(sample Sample) {
	var picks, ideal []float64
	var backwards []func(...float64)
	for _, c := range sample {
		rank, backward := m.forward(floats(c.Features[:]))
		picks, ideal, backwards = append(picks, rank[0]), append(ideal, 4*c.Regret), append(backwards, backward)
	}
	picks, ideal = softmin(picks), softmin(ideal)
	expected := 0.0
	for i, c := range sample {
		expected += picks[i] * c.Regret
	}
	for i, c := range sample {
		backwards[i](picks[i]*(expected-c.Regret) + 0.1*(ideal[i]-picks[i]))
	}
}

// softmin turns costs into shares that add up to 1.
func softmin(costs []float64) []float64 {
	least, sum := slices.Min(costs), 0.0
	for i, cost := range costs {
		costs[i] = math.Exp(least - cost)
		sum += costs[i]
	}
	for i := range costs {
		costs[i] /= sum
	}
	return costs
}

// ranker scales each unit's weights to fill a byte, and undoes that in its output weight.
func (m *perceptron) ranker() *cotanak.Ranker {
	k, outputs, largest := &cotanak.Ranker{}, [cotanak.HiddenUnits]float64{}, 0.0
	for unit, row := range m.hidden {
		scale := 1024.0
		for i, spread := range m.spread {
			scale = min(scale, math.MaxInt8*spread/math.Abs(row[i].value))
		}
		weights, bias := m.rounded(unit, scale, math.MaxInt8)
		for i, weight := range weights {
			k.Inputs[i/2][unit][i%2] = int8(weight)
		}
		k.Biases[unit], outputs[unit] = int16(int(bias)), m.output[0][unit].value/scale
		largest = max(largest, math.Abs(outputs[unit]))
	}
	for unit, weight := range outputs {
		k.Outputs[unit] = int16(math.Round(2048 * weight / largest))
	}
	return k
}

// meanRegret is over the first pick in each sample.
func meanRegret(weights *cotanak.Ranker, samples []Sample) float64 {
	k := weights.Ready()
	sum := 0.0
	for _, sample := range samples {
		byRank := func(a, b Choice) int { return cmp.Compare(k.Rank(&a.Features), k.Rank(&b.Features)) }
		sum += slices.MinFunc(sample, byRank).Regret
	}
	return sum / float64(len(samples))
}
