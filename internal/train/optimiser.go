package train

// optimiser turns a model's gradients into steps, by Adam.
type optimiser struct {
	means, squares []row

	factors [][]term
	// Each of these has a row for each factor.
	steps, gradients, factorMeans, factorSquares []row
}

func newOptimiser() *optimiser {
	o := &optimiser{means: make([]row, modelRows), squares: make([]row, modelRows), factors: factors()}
	for _, rows := range []*[]row{&o.steps, &o.gradients, &o.factorMeans, &o.factorSquares} {
		*rows = make([]row, len(o.factors))
	}
	return o
}

// step also zeroes the model's gradients.
func (o *optimiser) step(m *model, rate float32) {
	const weightDecay = 0.05
	step := &adamStep{
		beta1: 0.9, oneMinusBeta1: 0.1, beta2: 0.99, oneMinusBeta2: 0.01,
		rate: rate, keepWeight: 1 - float32(rate*weightDecay), epsilon: 1e-6, floor: 1e-15,
	}
	for i, members := range o.factors {
		gather(m.gradients, members, &o.gradients[i])
	}
	adam(m.weights, m.gradients, o.means, o.squares, step)

	step.rate /= 2
	clear(o.steps)
	adam(o.steps, o.gradients, o.factorMeans, o.factorSquares, step)
	for i, members := range o.factors {
		scatter(m.weights, members, &o.steps[i])
	}
}
