package main

import (
	"math"
	"math/rand/v2"

	"example.com/foothold/search/solver/internal/towers"
)

const (
	costUnits, costOutputs = towers.CostUnits, towers.CostOutputs
	// Each row is a unit's input weights, then its bias and its output weights. One more row has the outputs' biases.
	costBias, firstOutput = towers.AllInputs, towers.AllInputs + 1
)

type costRows [costUnits + 1][firstOutput + costOutputs]float32

// costFit is a cost model in floating point, over inputs that are centred and scaled.
type costFit struct {
	rows        costRows
	inputs      int
	mean, scale [towers.AllInputs]float32
}

// newCostFit makes a model that sees only the first so many inputs.
func newCostFit(random *rand.Rand, attempts []Attempt, inputs int) *costFit {
	m := &costFit{inputs: inputs}
	var sums, squares [towers.AllInputs]float64
	for a := range attempts {
		for i, input := range attempts[a].Inputs[:inputs] {
			sums[i], squares[i] = sums[i]+float64(input), squares[i]+float64(input)*float64(input)
		}
	}
	for i := range inputs {
		mean := sums[i] / float64(len(attempts))
		// The floor keeps the weight of an input that hardly varies within 16 bits.
		m.mean[i], m.scale[i] = float32(mean), float32(1/max(256, math.Sqrt(max(0, squares[i]/float64(len(attempts))-mean*mean))))
	}
	for unit := range costUnits {
		for i := range m.rows[unit] {
			if i < inputs || i >= firstOutput {
				m.rows[unit][i] = float32(0.08 * random.NormFloat64())
			}
		}
	}
	m.rows[costUnits][firstOutput+towers.SuccessCost], m.rows[costUnits][firstOutput+towers.FailureCost] = 6, 6
	return m
}

// slopes is the loss of the outputs on an attempt, and its gradient.
func slopes(a *Attempt, outputs [costOutputs]float32) (loss float64, slope [costOutputs]float32) {
	// With a skew of 1 the fit would be of the mean cost, and near 0 of the mean logarithm.
	// The first is what counts, and is too noisy.
	const skew = 0.4
	cost := towers.SuccessCost
	if a.Finished && !a.Estimated {
		failure, truth := 1/(1+math.Exp(-float64(outputs[towers.FailureOdds]))), 0.0
		if !a.Succeeded {
			cost, truth = towers.FailureCost, 1
		}
		loss, slope[towers.FailureOdds] = -math.Log(1e-9+1-math.Abs(failure-truth)), float32(4*(failure-truth))
	} else if !a.Finished && outputs[towers.FailureOdds] > 0 {
		cost = towers.FailureCost
	}
	if under := min(float64(a.Cost-outputs[cost]), 5); a.Finished || under > 0 {
		excess := math.Expm1(skew*under) / skew
		loss, slope[cost] = loss+(excess-under)/skew, float32(-excess)
	}
	return loss, slope
}

// learn returns the loss on an attempt and, unless gradient is nil, adds to it.
func (m *costFit) learn(a *Attempt, gradient *costRows) float64 {
	var all [towers.AllInputs]float32
	inputs := all[:m.inputs]
	for i := range inputs {
		inputs[i] = (float32(a.Inputs[i]) - m.mean[i]) * m.scale[i]
	}
	var hidden [costUnits + 1]float32
	var outputs [costOutputs]float32
	for unit := range m.rows {
		row := &m.rows[unit]
		if hidden[unit] = 1; unit < costUnits {
			hidden[unit] = max(0, row[costBias]+dot(row[:], inputs))
		}
		addScaled(outputs[:], hidden[unit], row[firstOutput:])
	}
	loss, slope := slopes(a, outputs)
	for unit, active := range hidden {
		if gradient == nil || active == 0 {
			continue
		}
		row, inner := &gradient[unit], dot(m.rows[unit][firstOutput:], slope[:])
		if addScaled(row[firstOutput:], active, slope[:]); unit < costUnits {
			row[costBias] += inner
			addScaled(row[:], inner, inputs)
		}
	}
	return loss
}

// dot keeps two sums, since one would wait on each addition.
func dot(a, b []float32) float32 {
	var even, odd float32
	for a = a[:len(b)]; len(b) >= 2 && len(a) >= 2; a, b = a[2:], b[2:] {
		even, odd = even+a[0]*b[0], odd+a[1]*b[1]
	}
	if len(b) == 1 {
		even += a[0] * b[0]
	}
	return even + odd
}

func addScaled(sum []float32, factor float32, terms []float32) {
	sum = sum[:len(terms)]
	for i, term := range terms {
		sum[i] += factor * term
	}
}

func fitCost(random *rand.Rand, attempts []Attempt, inputs, passes int) *costFit {
	const batchSize, firstRate, decay = 256, 0.008, 0.02
	m, steps := newCostFit(random, attempts, inputs), passes*len(attempts)/batchSize
	var moments [costUnits + 1][firstOutput + costOutputs]adam
	for step := range steps {
		var gradient costRows
		for range batchSize {
			m.learn(&attempts[random.IntN(len(attempts))], &gradient)
		}
		schedule := scheduleAt(step, steps, firstRate, decay)
		for unit := range m.rows {
			for i, slope := range gradient[unit] {
				m.rows[unit][i] = float32(moments[unit][i].step(float64(m.rows[unit][i]), float64(slope), schedule))
			}
		}
	}
	return m
}

func (m *costFit) meanLoss(attempts []Attempt) (sum float64) {
	for i := range attempts {
		sum += m.learn(&attempts[i], nil)
	}
	return sum / float64(len(attempts))
}

func (m *costFit) quantise() (k towers.CostModel) {
	const one = 1 << (towers.HiddenShift + towers.CostShift)
	for unit, row := range m.rows[:costUnits] {
		bias := one * float64(row[costBias])
		for i := range m.inputs {
			weight := min(max(math.Round(one*float64(row[i]*m.scale[i])), -math.MaxInt16), math.MaxInt16)
			k.Inputs[i/2][unit][i%2], bias = int16(weight), bias-weight*float64(m.mean[i])
		}
		k.Biases[unit] = int32(int64(bias))
		for output, weight := range row[firstOutput:] {
			k.Outputs[output][unit] = int32(weight * (1 << towers.OutputShift))
		}
	}
	for output, bias := range m.rows[costUnits][firstOutput:] {
		k.OutputBiases[output] = int32(bias * (1 << towers.CostShift))
	}
	return k
}
