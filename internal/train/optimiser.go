package train

// optimiser turns a model's gradients into steps, by Adam.
type optimiser struct {
	means, squares []row

	families [][]term
	// Each of these has a row for each family.
	steps, gradients, familyMeans, familySquares []row
}

func newOptimiser() *optimiser {
	o := &optimiser{means: make([]row, modelRows), squares: make([]row, modelRows), families: families()}
	for _, rows := range []*[]row{&o.steps, &o.gradients, &o.familyMeans, &o.familySquares} {
		*rows = make([]row, len(o.families))
	}
	return o
}

// step also zeroes the model's gradients.
func (o *optimiser) step(m *model, rate float32) {
	const weightDecay = 0.05
	step := &adamStep{
		keepMean: 0.9, takeMean: 0.1, keepSquare: 0.99, takeSquare: 0.01,
		rate: rate, keepWeight: 1 - float32(rate*weightDecay), epsilon: 1e-6, floor: 1e-15,
	}
	for i, members := range o.families {
		gather(m.gradients, members, &o.gradients[i])
	}
	adam(m.weights, m.gradients, o.means, o.squares, step)

	step.rate /= 2
	clear(o.steps)
	adam(o.steps, o.gradients, o.familyMeans, o.familySquares, step)
	for i, members := range o.families {
		scatter(m.weights, members, &o.steps[i])
	}
}
