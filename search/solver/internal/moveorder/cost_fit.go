package main

import (
	"math"
	"math/rand/v2"

	"example.com/foothold/search/solver/internal/cost"
)

// fitCost makes a cost model that sees only the first so many inputs. Its error on the cost of a failure has a weight.
func fitCost(random *rand.Rand, attempts []*Attempt, inputs, passes int, failureWeight float64) *perceptron {
	const batchSize, firstRate, decay, usualCost = 256, 0.008, 0.02, 6
	size := shape{inputs: inputs, units: cost.Units, outputs: cost.Outputs, noise: 0.08, leastSpread: 256}
	m := newPerceptron(random, size, func(yield func([]float64) bool) {
		for i := 0; i < len(attempts) && yield(floats(attempts[i].Inputs[:inputs])); {
			i++
		}
	})
	m.output[cost.Success][size.units].value = usualCost
	m.output[cost.Failure][size.units].value = usualCost
	m.fit(passes*len(attempts)/batchSize, firstRate, decay, func() {
		for range batchSize {
			a := attempts[random.IntN(len(attempts))]
			outputs, backward := m.forward(floats(a.Inputs[:inputs]))
			_, slope := slopes(a, outputs)
			slope[cost.Failure] *= failureWeight
			backward(slope[:]...)
		}
	})
	return m
}

// slopes is the loss of the outputs on an attempt, and its gradient.
func slopes(a *Attempt, outputs []float64) (loss float64, slope [cost.Outputs]float64) {
	// With a skew of 1 the fit would be of the mean cost, and near 0 of the mean logarithm.
	// The first is what counts, and is too noisy.
	const skew = 0.4
	output := cost.Success
	if a.Finished && !a.Estimated {
		failure, truth := 1/(1+math.Exp(-outputs[cost.FailureOdds])), 0.0
		if !a.Succeeded {
			output, truth = cost.Failure, 1
		}
		loss, slope[cost.FailureOdds] = -math.Log(1e-9+1-math.Abs(failure-truth)), 4*(failure-truth)
	} else if !a.Finished && outputs[cost.FailureOdds] > 0 {
		output = cost.Failure
	}
	under := min(float64(a.Cost)-outputs[output], 5)
	if a.Finished || under > 0 {
		excess := math.Expm1(skew*under) / skew
		loss, slope[output] = loss+(excess-under)/skew, -excess
	}
	return loss, slope
}

func (m *perceptron) meanLoss(attempts []*Attempt) (sum float64) {
	for _, a := range attempts {
		outputs, _ := m.forward(floats(a.Inputs[:len(m.mean)]))
		loss, _ := slopes(a, outputs)
		sum += loss
	}
	return sum / float64(len(attempts))
}

func (m *perceptron) costModel() (k cost.Model) {
	for unit := range m.hidden {
		weights, bias := m.rounded(unit, 1<<(cost.HiddenShift+cost.Shift), math.MaxInt16)
		for i, weight := range weights {
			k.Inputs[i/2][unit][i%2] = int16(weight)
		}
		k.Biases[unit] = int32(int64(bias))
	}
	for output, row := range m.output {
		for unit := range m.hidden {
			k.Outputs[output][unit] = int32(row[unit].value * (1 << cost.OutputShift))
		}
		k.OutputBiases[output] = int32(row[cost.Units].value * (1 << cost.Shift))
	}
	return k
}
