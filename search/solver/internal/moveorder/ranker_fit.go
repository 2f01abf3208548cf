package main

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"example.com/foothold/search/solver/internal/cotanak"
)

// model is a ranker in floating point, over features that are centred and scaled.
// Each row is a unit's input weights, then its bias and its output weight.
type model struct {
	rows         [hiddenUnits][featureCount + 2]float64
	mean, spread [featureCount]float64
}

const (
	featureCount, hiddenUnits = cotanak.FeatureCount, cotanak.HiddenUnits
	bias, output              = featureCount, featureCount + 1
)

func newModel(random *rand.Rand, samples []Sample) *model {
	m, all := &model{}, slices.Concat(samples...)
	for i := range featureCount {
		var sum, squares float64
		for _, c := range all {
			sum, squares = sum+float64(c.Features[i]), squares+math.Pow(float64(c.Features[i]), 2)
		}
		m.mean[i] = sum / float64(len(all))
		// The floor keeps a rare feature's weight from taking up the whole range of a byte.
		m.spread[i] = max(1, math.Sqrt(max(0, squares/float64(len(all))-m.mean[i]*m.mean[i])))
	}
	for unit := range m.rows {
		for i := range m.rows[unit] {
			m.rows[unit][i] = 0.15 * random.NormFloat64()
		}
	}
	return m
}

func (m *model) forward(c *Choice) (inputs [featureCount]float64, hidden [hiddenUnits]float64, rank float64) {
	for i, value := range c.Features {
		inputs[i] = (float64(value) - m.mean[i]) / m.spread[i]
	}
	for unit := range m.rows {
		sum := m.rows[unit][bias]
		for i, input := range &inputs {
			sum += m.rows[unit][i] * input
		}
		hidden[unit] = max(sum, 0)
		rank += hidden[unit] * m.rows[unit][output]
	}
	return inputs, hidden, rank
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

// addGradient is of the regret of a pick made at random by rank. A little
// cross-entropy is mixed in, since that regret is flat where a pick is sure but wrong.
func (m *model) addGradient(gradient *model, sample Sample) {
	inputs, hidden := make([][featureCount]float64, len(sample)), make([][hiddenUnits]float64, len(sample))
	picks, ideal := make([]float64, len(sample)), make([]float64, len(sample))
	for i := range sample {
		inputs[i], hidden[i], picks[i] = m.forward(&sample[i])
		ideal[i] = 4 * sample[i].Regret
	}
	picks, ideal = softmin(picks), softmin(ideal)
	expected := 0.0
	for i, c := range sample {
		expected += picks[i] * c.Regret
	}
	for i, c := range sample {
		slope := picks[i]*(expected-c.Regret) + 0.1*(ideal[i]-picks[i])
		for unit, active := range hidden[i] {
			if active == 0 {
				continue
			}
			row, inner := &gradient.rows[unit], slope*m.rows[unit][output]
			row[output] += slope * active
			row[bias] += inner
			for k, input := range &inputs[i] {
				row[k] += inner * input
			}
		}
	}
}

func fitRanker(random *rand.Rand, samples []Sample, steps int) *cotanak.Ranker {
	const batchSize, firstRate, decay = 128, 0.02, 0.01
	m := newModel(random, samples)
	var moments [hiddenUnits][featureCount + 2]adam
	for step := range steps {
		var gradient model
		for range batchSize {
			m.addGradient(&gradient, samples[random.IntN(len(samples))])
		}
		schedule := scheduleAt(step, steps, firstRate, decay)
		for unit := range m.rows {
			for i, slope := range gradient.rows[unit] {
				m.rows[unit][i] = moments[unit][i].step(m.rows[unit][i], slope, schedule)
			}
		}
	}
	return m.quantise()
}

// quantise scales each unit's weights to fill a byte, and undoes that in its output weight.
func (m *model) quantise() *cotanak.Ranker {
	k, outputs, largest := &cotanak.Ranker{}, [hiddenUnits]float64{}, 0.0
	for unit, row := range m.rows {
		scale := 1024.0
		for i, spread := range m.spread {
			scale = min(scale, 127*spread/math.Abs(row[i]))
		}
		offset := scale * row[bias]
		for i, spread := range m.spread {
			weight := math.Round(scale * row[i] / spread)
			k.Inputs[i/2][unit][i%2] = int8(weight)
			offset -= weight * m.mean[i]
		}
		k.Biases[unit], outputs[unit] = int16(int(math.Round(offset))), row[output]/scale
		largest = max(largest, math.Abs(outputs[unit]))
	}
	for unit, weight := range outputs {
		k.Outputs[unit] = int16(math.Round(2048 * weight / largest))
	}
	return k
}

// meanRegret is over the first pick in each sample.
func meanRegret(k *cotanak.Ranker, samples []Sample) float64 {
	sum := 0.0
	for _, sample := range samples {
		byRank := func(a, b Choice) int { return cmp.Compare(k.Rank(&a.Features), k.Rank(&b.Features)) }
		sum += slices.MinFunc(sample, byRank).Regret
	}
	return sum / float64(len(samples))
}
