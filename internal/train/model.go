package train

import (
	"math"

	"example.com/foothold/eval"
	"example.com/foothold/eval/network"
	"example.com/foothold/internal/wedge"
	"example.com/foothold/position"
)

// model is the network in floating point, which can learn.
type model struct {
	// activations, their gradient and a scratch row are one sample's. They come first, to start on a cache line.
	activations, gradient, turned row

	weights, gradients []row
	moveWeight         float32
	images             [wedge.Symmetries][wedge.Size]position.Move

	inputs [wedge.Symmetries][wedge.Size]term
	stage  [1]term
	// rowOf is the row that each cell is using.
	rowOf   [network.Cells]int32
	outputs [network.Units + 2 + network.Cells]term
}

func newModel(n *network.Network, moveWeight float32) *model {
	return &model{
		weights: weightsOf(n), gradients: make([]row, modelRows), moveWeight: moveWeight, images: wedge.Images(),
	}
}

// laterRow is a term for one of the network's rows that belongs to no cell.
func laterRow(index int) term { return term{int32(index - spared), 1} }

// backpropagate adds a sample's gradient.
func (m *model) backpropagate(s sample) {
	p := s.position()
	own, enemy, outline := m.forward(p)
	outputs := m.outputs[:0]
	for unit := range network.Units {
		outputs = append(outputs, laterRow(network.UnitRow(outline.Stage, unit)))
	}
	dots(m.weights, outputs, &m.activations)
	huberGradient(outputs, s.margin-float32(outline.Base)/eval.Cell)
	if own.Has(s.best) && (!s.exact || syllabuses[p.Game()].movesWhileSolving) {
		outputs = outputs[:len(outputs)+m.policyGradient(p, own, enemy, s.best, outputs[len(outputs):])]
	}

	m.gradient = row{}
	gather(m.weights, outputs, &m.gradient)
	scatter(m.gradients, outputs, &m.activations)
	for i, value := range &m.activations {
		alive := uint32(-int32(math.Float32bits(value)) >> 31)
		m.gradient[i] = math.Float32frombits(math.Float32bits(m.gradient[i]) & alive)
	}
	m.gradient[0] = 0
	scatter(m.gradients, m.stage[:], &m.gradient)
	for s := range m.inputs {
		wedge.Rearrange(&m.turned, &m.gradient, wedge.Inverse[s])
		scatter(m.gradients, m.inputs[s][:], &m.turned)
	}
}

// forward computes the first layer, and returns what [network.States.Survey] does. Bit masks stand
// in for branches that no processor could predict.
func (m *model) forward(p position.Position) (own, enemy position.Bitboard, outline network.Outline) {
	var states network.States
	own, enemy, outline = states.Survey(p)
	m.stage[0] = laterRow(network.StageRow(outline.Stage))
	m.activations = m.weights[m.stage[0].index]
	for s := range m.inputs {
		for i, cell := range &m.images[s] {
			m.rowOf[cell] = int32(wedgeRow(i, states[cell]))
			m.inputs[s][i] = term{m.rowOf[cell], 1}
		}
		wedge.Rearrange(&m.turned, &m.activations, wedge.Inverse[s])
		gather(m.weights, m.inputs[s][:], &m.turned)
		wedge.Rearrange(&m.activations, &m.turned, uint8(s))
	}
	for i, value := range &m.activations {
		bits := math.Float32bits(value)
		m.activations[i] = math.Float32frombits(bits &^ uint32(int32(bits)>>31))
	}
	m.activations[0] = 1
	return own, enemy, outline
}

// policyGradient appends to terms, which is empty and has room, the rows behind the moves' promises, each with its gradient, and counts them.
func (m *model) policyGradient(p position.Position, own, enemy position.Bitboard, best position.Move, terms []term) int {
	terms = append(terms, laterRow(network.OpenedRow), laterRow(network.ClosedRow))
	for cell := range own.Cells() {
		terms = append(terms, laterRow(network.MoveRow(cell)))
	}
	dots(m.weights, terms, &m.activations)
	perOpened, perClosed, moves := &terms[0].weight, &terms[1].weight, terms[2:]

	var effects [network.Cells]struct {
		cellRow                 int32
		covered, opened, closed float32
	}
	for i, cells := 0, own; cells != 0; i, cells = i+1, cells&(cells-1) {
		opened, closed := network.Effect(p, cells.First(), own, enemy)
		e := &effects[i]
		e.cellRow, e.covered = m.rowOf[cells.First()], timesCovered(cells.First())
		e.opened, e.closed = float32(opened)/network.EffectScale, float32(closed)/network.EffectScale
		moves[i].weight += float32(e.covered*m.weights[e.cellRow][0]) + float32(e.opened**perOpened) + float32(e.closed**perClosed)
	}
	crossEntropyGradient(moves, (own & (best.Bit() - 1)).Count(), m.moveWeight)
	*perOpened, *perClosed = 0, 0
	for i, move := range moves {
		m.gradients[effects[i].cellRow][0] += float32(move.weight * effects[i].covered)
		*perOpened += float32(move.weight * effects[i].opened)
		*perClosed += float32(move.weight * effects[i].closed)
	}
	return len(terms)
}

// huberGradient turns each unit's sum into the gradient of Huber's loss on the margin.
func huberGradient(units []term, target float32) {
	const huberDelta, signBit = 3, 1 << 31
	residual := -target
	for i, unit := range units {
		slope := float32(network.UnitSign(i)) / network.UnitsPerCell
		units[i].weight = math.Float32frombits(math.Float32bits(slope) ^ math.Float32bits(unit.weight)&signBit)
		residual += float32(units[i].weight * unit.weight)
	}
	gradient := max(-huberDelta, min(residual, huberDelta))
	for i := range units {
		units[i].weight *= gradient
	}
}

// crossEntropyGradient turns each move's score into the gradient of the cross-entropy of their softmax.
func crossEntropyGradient(moves []term, best int, weight float32) {
	highest, sum := float32(-math.MaxFloat32), float32(0)
	for _, move := range moves {
		if move.weight > highest {
			highest = move.weight
		}
	}
	for i, move := range moves {
		moves[i].weight = expOfMinus(highest - move.weight)
		sum += moves[i].weight
	}
	for i := range moves {
		moves[i].weight = float32(moves[i].weight * (weight / sum))
		if i == best {
			moves[i].weight -= weight
		}
	}
}

// expOfMinus is close to exp(-x) for x ≥ 0. Unlike math.Exp it is the same on every processor.
func expOfMinus(x float32) float32 {
	const squarings, negligible = 6, 20
	if x > negligible {
		return 0
	}
	y := 1 - float32(x/(1<<squarings))
	for range squarings {
		y = float32(y * y)
	}
	return y
}
