package solver

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/foothold/position"
)

// choice is one open child of a node that had a successful move.
type choice struct {
	features features
	// regret is the logarithm of how much more work it makes to try this child first than the best.
	regret float64
}

// model is a ranker in floating point, over features that are centred and scaled.
// Each row is a unit's input weights, then its bias and its output weight.
type model struct {
	rows         [hiddenUnits][featureCount + 2]float64
	mean, spread [featureCount]float64
}

const bias, output = featureCount, featureCount + 1

func newModel(random *rand.Rand, lessons [][]choice) *model {
	m, all := &model{}, slices.Concat(lessons...)
	for i := range featureCount {
		var sum, squares float64
		for _, c := range all {
			sum, squares = sum+float64(c.features[i]), squares+math.Pow(float64(c.features[i]), 2)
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

func (m *model) forward(f *features) (inputs [featureCount]float64, hidden [hiddenUnits]float64, rank float64) {
	for i, value := range f {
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
func (m *model) addGradient(gradient *model, lesson []choice) {
	inputs, hidden := make([][featureCount]float64, len(lesson)), make([][hiddenUnits]float64, len(lesson))
	picks, ideal := make([]float64, len(lesson)), make([]float64, len(lesson))
	for i := range lesson {
		inputs[i], hidden[i], picks[i] = m.forward(&lesson[i].features)
		ideal[i] = 4 * lesson[i].regret
	}
	picks, ideal = softmin(picks), softmin(ideal)
	expected := 0.0
	for i, c := range lesson {
		expected += picks[i] * c.regret
	}
	for i, c := range lesson {
		slope := picks[i]*(expected-c.regret) + 0.1*(ideal[i]-picks[i])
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

// fit runs Adam, with a rate that falls to nothing.
func fit(random *rand.Rand, lessons [][]choice, steps int) *ranker {
	const batchSize, firstRate, decay = 128, 0.02, 0.01
	m := newModel(random, lessons)
	var momentum, energy model
	for step := range steps {
		var gradient model
		for range batchSize {
			m.addGradient(&gradient, lessons[random.IntN(len(lessons))])
		}
		rate, warm := firstRate*float64(steps-step)/float64(steps), 1-math.Pow(0.99, float64(step+1))
		for unit := range m.rows {
			for i, slope := range gradient.rows[unit] {
				first, second, weight := &momentum.rows[unit][i], &energy.rows[unit][i], &m.rows[unit][i]
				*first, *second = 0.9**first+0.1*slope, 0.99**second+0.01*slope*slope
				*weight -= rate * (*first/(math.Sqrt(*second/warm)+1e-8) + decay**weight)
			}
		}
	}
	return m.quantise()
}

// quantise scales each unit's weights to fill a byte, and undoes that in its output weight.
func (m *model) quantise() *ranker {
	k, outputs, largest := &ranker{}, [hiddenUnits]float64{}, 0.0
	for unit, row := range m.rows {
		scale := 1024.0
		for i, spread := range m.spread {
			scale = min(scale, 127*spread/math.Abs(row[i]))
		}
		offset := scale * row[bias]
		for i, spread := range m.spread {
			weight := math.Round(scale * row[i] / spread)
			k.inputs[i/2][unit][i%2] = int8(weight)
			offset -= weight * m.mean[i]
		}
		k.biases[unit], outputs[unit] = int16(int(math.Round(offset))), row[output]/scale
		largest = max(largest, math.Abs(outputs[unit]))
	}
	for unit, weight := range outputs {
		k.outputs[unit] = int16(math.Round(2048 * weight / largest))
	}
	return k
}

// meanRegret is over the first pick in each lesson.
func meanRegret(k *ranker, lessons [][]choice) float64 {
	sum := 0.0
	for _, lesson := range lessons {
		sum += slices.MinFunc(lesson, func(a, b choice) int { return int(k.rank(&a.features)) - int(k.rank(&b.features)) }).regret
	}
	return sum / float64(len(lessons))
}

func TestFittingLowersRegret(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	lessons := gatherLessons(t, random, course{game: position.Cotanak, sizes: []int{6}, empties: 16}, 800)
	taught, heldOut := lessons[:600], lessons[600:]
	fitted, shipped, none := meanRegret(fit(random, taught, 80), heldOut), meanRegret(&cotanakRanker, heldOut), meanRegret(&ranker{}, heldOut)
	if fitted > 0.7*none || shipped > 0.7*none {
		t.Errorf("mean regret is %.3f after fitting and %.3f as shipped, against %.3f with no order", fitted, shipped, none)
	}
}
