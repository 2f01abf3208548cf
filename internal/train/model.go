package train

import (
	"math"

	"example.com/foothold/eval/network"
	"example.com/foothold/position"
)

// model is the network in floating point, which can learn.
type model struct {
	// active, blame and turned are one sample's rows. They come first, to start on a cache line.
	active, blame, turned row

	weights, gradients []row
	moveWeight         float32
	images             images

	inputs [symmetries][wedgeCells]term
	stage  [1]term
	// rowOf is the row that each cell is using.
	rowOf   [network.Cells]int32
	outputs [network.Units + 2 + network.Cells]term
}

func newModel(n *network.Network, moveWeight float32) *model {
	return &model{weights: weightsOf(n), gradients: make([]row, modelRows), moveWeight: moveWeight, images: wedgeImages()}
}

// laterRow is a term for one of the network's rows that belongs to no cell.
func laterRow(index int) term { return term{int32(index - spared), 1} }

// learn adds a sample's gradient.
func (m *model) learn(s sample) {
	p := s.position()
	own, enemy := m.activate(p)
	outputs := m.outputs[:0]
	for unit := range network.Units {
		outputs = append(outputs, laterRow(network.UnitRow(p.Empty().Count(), unit)))
	}
	dots(m.weights, outputs, &m.active)
	blameUnits(outputs, s.margin-float32(p.Margin()))
	if own.Has(s.best) && !s.exact {
		outputs = outputs[:len(outputs)+m.blameChoice(p, own, enemy, s.best, outputs[len(outputs):])]
	}

	m.blame = row{}
	gather(m.weights, outputs, &m.blame)
	scatter(m.gradients, outputs, &m.active)
	for i, value := range &m.active {
		alive := uint32(-int32(math.Float32bits(value)) >> 31)
		m.blame[i] = math.Float32frombits(math.Float32bits(m.blame[i]) & alive)
	}
	m.blame[0] = 0
	scatter(m.gradients, m.stage[:], &m.blame)
	for s := range m.inputs {
		rearrange(&m.turned, &m.blame, inverse[s])
		scatter(m.gradients, m.inputs[s][:], &m.turned)
	}
}

// activate computes the first layer, and returns the placements. Bit masks stand
// in for branches that no processor could predict.
func (m *model) activate(p position.Position) (own, enemy position.Bitboard) {
	var states network.States
	own, enemy = states.Read(p)
	m.stage[0] = laterRow(network.StageRow(p.Empty().Count()))
	m.active = m.weights[m.stage[0].index]
	for s := range m.inputs {
		for i, cell := range &m.images[s] {
			m.rowOf[cell] = int32(wedgeRow(i, states[cell]))
			m.inputs[s][i] = term{m.rowOf[cell], 1}
		}
		rearrange(&m.turned, &m.active, inverse[s])
		gather(m.weights, m.inputs[s][:], &m.turned)
		rearrange(&m.active, &m.turned, uint8(s))
	}
	for i, value := range &m.active {
		bits := math.Float32bits(value)
		m.active[i] = math.Float32frombits(bits &^ uint32(int32(bits)>>31))
	}
	m.active[0] = 1
	return own, enemy
}

// blameChoice appends to terms, which is empty and has room, the rows behind the moves' promises, each with its gradient, and counts them.
func (m *model) blameChoice(p position.Position, own, enemy position.Bitboard, best position.Move, terms []term) int {
	terms = append(terms, laterRow(network.OpenedRow), laterRow(network.ClosedRow))
	for cell := range own.Cells() {
		terms = append(terms, laterRow(network.MoveRow(cell)))
	}
	dots(m.weights, terms, &m.active)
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
	blameMoves(moves, (own & (best.Bit() - 1)).Count(), m.moveWeight)
	*perOpened, *perClosed = 0, 0
	for i, move := range moves {
		m.gradients[effects[i].cellRow][0] += float32(move.weight * effects[i].covered)
		*perOpened += float32(move.weight * effects[i].opened)
		*perClosed += float32(move.weight * effects[i].closed)
	}
	return len(terms)
}

// blameUnits turns each unit's sum into the gradient of Huber's loss on the margin.
func blameUnits(units []term, target float32) {
	const largestBlame, signBit = 3, 1 << 31
	miss := -target
	for i, unit := range units {
		slope := float32(network.UnitSign(i)) / network.UnitsPerCell
		units[i].weight = math.Float32frombits(math.Float32bits(slope) ^ math.Float32bits(unit.weight)&signBit)
		miss += float32(units[i].weight * unit.weight)
	}
	blame := max(-largestBlame, min(miss, largestBlame))
	for i := range units {
		units[i].weight *= blame
	}
}

// blameMoves turns each move's score into the gradient of the cross-entropy of their softmax.
func blameMoves(moves []term, best int, weight float32) {
	highest, sum := float32(-math.MaxFloat32), float32(0)
	for _, move := range moves {
		if move.weight > highest {
			highest = move.weight
		}
	}
	for i, move := range moves {
		moves[i].weight = decay(highest - move.weight)
		sum += moves[i].weight
	}
	for i := range moves {
		moves[i].weight = float32(moves[i].weight * (weight / sum))
		if i == best {
			moves[i].weight -= weight
		}
	}
}

// decay is close to exp(-x) for x ≥ 0. Unlike math.Exp it is the same on every processor.
func decay(x float32) float32 {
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
