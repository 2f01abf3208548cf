package network

import (
	"math"

	"example.com/foothold/eval"
	"example.com/foothold/internal/lanes"
	"example.com/foothold/position"
)

// Evaluator runs a network on one goroutine. It updates the first layer by the
// cells that differ from the last position with the same mover, so it is fastest
// in a search. What it has seen before never changes a result.
type Evaluator struct {
	network *Network
	layers  [2]layer
	dots    [Cells]int32
	// units is each phase's second layer, once plain Go has needed it.
	units [phases]*lanes.Matrix
}

// layer is the sum of the rows of some states.
type layer struct {
	sum    Row
	states States
	// changes is working space.
	changes [Cells]change
}

// View is what an [Evaluator] makes of a position.
type View struct {
	// Score is the mover's final margin, in hundredths of a cell.
	Score int
	// Own and Enemy are each side's placements.
	Own, Enemy position.Bitboard

	states States
	active Row
}

// NewEvaluator makes an evaluator on the network.
func (n *Network) NewEvaluator() *Evaluator {
	e := &Evaluator{network: n}
	for i := range e.layers {
		e.layers[i].rebuild(n)
	}
	return e
}

// Look fills in the view of a position that the network covers: see [Network.Covers].
func (e *Evaluator) Look(p position.Position, view *View) {
	var outline Outline
	view.Own, view.Enemy, outline = view.states.Survey(p)
	if view.Own|view.Enemy == 0 {
		view.Score = eval.Cell * p.Margin()
		return
	}
	first := &e.layers[p.Turn()]
	update(e.network, first, &view.states, &e.network.Rows[StageRow(outline.Stage)], &view.active)
	e.sumUnits(outline.Stage, &view.active)
	var gain int64
	for unit, value := range e.dots[:Units] {
		gain += int64(UnitSign(unit)) * max(int64(value), -int64(value))
	}
	score := outline.Base + int(gain*eval.Cell/(UnitsPerCell*One*One))
	view.Score = max(outline.Least, min(score, outline.Most))
}

// Promises scores each of the mover's placements in a position just viewed.
// A move that scores [One] more than another is e times as likely to be the best.
func (e *Evaluator) Promises(p position.Position, view *View, promises *[Cells]int32) {
	dots(e.network.Rows[OpenedRow:], 0b11, &view.active, &e.dots)
	perOpened, perClosed := e.dots[0]/One, e.dots[1]/One
	dots(e.network.Rows[MoveRow(0):], view.Own, &view.active, promises)
	for cells := view.Own; cells != 0; cells &= cells - 1 {
		cell := cells.First()
		opened, closed := Effect(p, cell, view.Own, view.Enemy)
		promises[cell] = promises[cell]/One + int32(e.network.Rows[CellRow(cell, view.states[cell])][0]) +
			(int32(opened)*perOpened+int32(closed)*perClosed)/EffectScale
	}
}

// MostPromising is the first of the cells with the highest promise.
func MostPromising(cells position.Bitboard, promises *[Cells]int32) position.Move {
	best := int64(math.MinInt64)
	for ; cells != 0; cells &= cells - 1 {
		best = max(best, int64(promises[cells.First()])<<8|int64(^cells.First()))
	}
	return ^position.Move(best)
}

// Hidden is the first layer's output, from which other things about the position can be learned.
// It means nothing in a finished game.
func (v *View) Hidden() *Row { return &v.active }
