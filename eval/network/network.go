// Package network is the learned evaluation: a small network, in whole numbers, that predicts the final
// margin and which moves are worth a look. There is one for 8×8 Towers, and one for Çotanak at every size.
//
// Each cell is in one of 64 [States], and adds that state's row of weights to the
// first layer. The layer's positive part feeds sixteen units, whose sizes
// add up to the cells that the mover will gain on an [Outline], and one score for each placement.
package network

import "example.com/foothold/position"

// The network's shape.
const (
	// Cells is the board's cells, and StateCount the states that each can be in.
	Cells      = position.MaxSize * position.MaxSize
	StateCount = 64
	// Width is the size of the first layer. Its element 0 is held at One, and serves the later rows as a bias.
	Width = 128
	// Units is the size of the second layer, of which each phase of the game has its own.
	Units = 16
	// One is the weight that stands for 1.
	One = 1 << 10
	// UnitsPerCell is the size of a unit that stands for one cell of margin.
	UnitsPerCell = 4
	// EffectScale divides an [Effect], to bring it near the size of the other inputs.
	EffectScale = 4

	phaseLength = 8 // stages
	phases      = Cells / phaseLength

	firstStageRow = Cells * StateCount
	firstUnitRow  = firstStageRow + Cells
	firstMoveRow  = firstUnitRow + phases*Units
	// OpenedRow weighs the placements that a move opens for its side, and ClosedRow those that it closes to the other.
	OpenedRow = firstMoveRow + Cells
	ClosedRow = OpenedRow + 1
	// Rows is the number of rows of weights.
	Rows = ClosedRow + 1
)

// Row is Width weights.
type Row [Width]int16

// Network is a set of weights for one game, which in the zero value is Towers.
// Any number of [Evaluator]s may share one.
type Network struct {
	Rows    [Rows]Row
	cotanak bool
}

// New is a network for a game, with every weight 0.
func New(game position.Game) *Network { return &Network{cotanak: game == position.Cotanak} }

// Game is the game that the weights are for.
func (n *Network) Game() position.Game {
	if n.cotanak {
		return position.Cotanak
	}
	return position.Towers
}

// Covers reports whether a position is of the game and a size that the network knows.
func (n *Network) Covers(p position.Position) bool { return p.Game() == n.Game() && Exists(p) }

// Exists reports whether the [BuiltIn] network of a position's game covers it.
func Exists(p position.Position) bool { return p.Game() == position.Cotanak || Covers(p) }

// Covers reports whether a position is one that [Embedded] knows: 8×8 Towers.
func Covers(p position.Position) bool {
	return p.Game() == position.Towers && p.Size() == position.MaxSize
}

// CellRow is the row that a cell adds to the first layer when it is in a state.
// Its element 0, which the layer ignores, adds to the promise of a placement there.
func CellRow(cell position.Move, state uint8) int { return int(state)*Cells + int(cell) }

// StageRow is the row that an [Outline]'s stage adds to the first layer.
func StageRow(stage int) int { return firstStageRow + min(stage, Cells-1) }

// UnitRow is the row that feeds a unit of the second layer at a stage.
func UnitRow(stage, unit int) int { return firstUnitRow + min(stage, Cells-1)/phaseLength*Units + unit }

// UnitSign is whether a unit's size adds to the margin or takes from it, at
// [UnitsPerCell]. Taking only its positive part would let training silence a unit for good.
func UnitSign(unit int) int { return 1 - 2*(unit&1) }

// MoveRow is the row that scores a placement's promise.
func MoveRow(cell position.Move) int { return firstMoveRow + int(cell) }
