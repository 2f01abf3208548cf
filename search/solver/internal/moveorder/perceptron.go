package main

import (
	"iter"
	"math"
	"math/rand/v2"
	"slices"
)

// perceptron is a network with one hidden layer, in floating point.
type perceptron struct {
	// The inputs are centred and scaled.
	mean, spread []float64
	// hidden has a row for each unit, and output one for each output. A row's last weight is its bias.
	hidden, output [][]weight
}

// weight has its gradient beside it, and Adam's memory of the earlier ones.
type weight struct{ value, slope, momentum, energy float64 }

// shape is the sizes of a perceptron's layers, and the spread of its first weights.
type shape struct {
	inputs, units, outputs int
	noise                  float64
	// leastSpread keeps the weight of an input that hardly varies within the range of a whole number.
	leastSpread float64
}

func newPerceptron(random *rand.Rand, s shape, examples iter.Seq[[]float64]) *perceptron {
	layer := func(rows, inputs int) [][]weight {
		all := make([][]weight, rows)
		for r := range all {
			all[r] = make([]weight, inputs+1)
			for i := range inputs {
				all[r][i].value = s.noise * random.NormFloat64()
			}
		}
		return all
	}
	m := &perceptron{hidden: layer(s.units, s.inputs), output: layer(s.outputs, s.units)}
	sums, squares, count := make([]float64, s.inputs), make([]float64, s.inputs), 0.0
	for example := range examples {
		count++
		for i, input := range example {
			sums[i], squares[i] = sums[i]+input, squares[i]+input*input
		}
	}
	for i, sum := range sums {
		m.mean = append(m.mean, sum/count)
		m.spread = append(m.spread, max(s.leastSpread, math.Sqrt(max(0, squares[i]/count-sum*sum/count/count))))
	}
	return m
}

func floats(numbers []int16) []float64 {
	all := make([]float64, len(numbers), len(numbers)+1)
	for i, number := range numbers {
		all[i] = float64(number)
	}
	return all
}

// forward uses up its inputs. backward adds to the gradient, given the loss's slope at each output.
func (m *perceptron) forward(inputs []float64) (outputs []float64, backward func(slopes ...float64)) {
	for i := range inputs {
		inputs[i] = (inputs[i] - m.mean[i]) / m.spread[i]
	}
	inputs = append(inputs, 1)
	active := append(apply(m.hidden, inputs), 1)
	for unit := range active {
		active[unit] = max(0, active[unit])
	}
	return apply(m.output, active), func(slopes ...float64) {
		for output, slope := range slopes {
			addSlopes(m.output[output], slope, active)
		}
		for unit, row := range m.hidden {
			if active[unit] == 0 {
				continue
			}
			inner := 0.0
			for output, slope := range slopes {
				inner += slope * m.output[output][unit].value
			}
			addSlopes(row, inner, inputs)
		}
	}
}

func apply(layer [][]weight, inputs []float64) []float64 {
	sums := make([]float64, 0, len(layer)+1)
	for _, row := range layer {
		sum := 0.0
		for i, input := range inputs {
			sum += row[i].value * input
		}
		sums = append(sums, sum)
	}
	return sums
}

func addSlopes(row []weight, slope float64, inputs []float64) {
	for i, input := range inputs {
		row[i].slope += slope * input
	}
}

// fit takes a step of AdamW after each batch, which adds to the gradient. The rate falls to nothing by the last.
func (m *perceptron) fit(steps int, firstRate, decay float64, batch func()) {
	rows := slices.Concat(m.hidden, m.output)
	for step := range steps {
		batch()
		rate, warmth := firstRate*float64(steps-step)/float64(steps), 1-math.Pow(0.99, float64(step+1))
		for _, row := range rows {
			for i, w := range row {
				momentum, energy := 0.9*w.momentum+0.1*w.slope, 0.99*w.energy+0.01*w.slope*w.slope
				value := w.value - rate*(momentum/(math.Sqrt(energy/warmth)+1e-8)+decay*w.value)
				row[i] = weight{value, 0, momentum, energy}
			}
		}
	}
}

// rounded is a unit's weights on inputs that are not centred or scaled, times scale and in whole numbers.
func (m *perceptron) rounded(unit int, scale, limit float64) (weights []float64, bias float64) {
	row := m.hidden[unit]
	bias = scale * row[len(row)-1].value
	for i, mean := range m.mean {
		whole := min(max(math.Round(scale*row[i].value/m.spread[i]), -limit), limit)
		weights, bias = append(weights, whole), bias-whole*mean
	}
	return weights, math.Round(bias)
}
