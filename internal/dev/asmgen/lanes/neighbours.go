package lanes

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// Neighbours is four boards, each moved one cell in the four straight directions.
type Neighbours struct{ east, west, south, north Vector }

// Around prepares to count how many of a's cells touch each cell.
func Around(a Vector) Neighbours {
	return Neighbours{
		// Doubling each byte is a shift that cannot leave its row.
		east:  Apply(Variadic(build.VPADDB), a, a),
		west:  And(ShiftDown(a, 1), Every(NotFileH)),
		south: ShiftUp(a, 8),
		north: ShiftDown(a, 8),
	}
}

// Once is the cells that touch at least one.
func (n Neighbours) Once() Vector { return Or(Or(n.east, n.west), Or(n.south, n.north)) }

// OnceAndTwice is the cells that touch at least one, and at least two.
func (n Neighbours) OnceAndTwice() (once, twice Vector) {
	across, along := Or(n.east, n.west), Or(n.south, n.north)
	twice = Or(Or(And(n.east, n.west), And(n.south, n.north)), And(across, along))
	return Or(across, along), twice
}

// Twice is the cells that touch at least two.
func (n Neighbours) Twice() Vector {
	return Or(Or(And(n.east, n.west), And(n.south, n.north)), And(Or(n.east, n.west), Or(n.south, n.north)))
}

// Thrice is the cells that touch at least three.
func (n Neighbours) Thrice() Vector {
	return Or(And(And(n.east, n.west), Or(n.south, n.north)), And(And(n.south, n.north), Or(n.east, n.west)))
}

// ShiftUp is a << bits.
func ShiftUp(a Vector, bits uint8) Vector { return Apply(Variadic(build.VPSLLQ), a, operand.U8(bits)) }

// ShiftDown is a >> bits.
func ShiftDown(a Vector, bits uint8) Vector {
	return Apply(Variadic(build.VPSRLQ), a, operand.U8(bits))
}

// Count is the number of cells in each board.
func Count(a Vector) Vector {
	const nibbles, lowCounts, highCounts = 0x0f0f0f0f0f0f0f0f, 0x0302020102010100, 0x0403030203020201
	table := Load(Constant([4]uint64{lowCounts, highCounts, lowCounts, highCounts}))
	low := Apply(Variadic(build.VPSHUFB), table, And(a, Every(nibbles)))
	high := Apply(Variadic(build.VPSHUFB), table, And(ShiftDown(a, 4), Every(nibbles)))
	return Apply(build.VPSADBW, Apply(Variadic(build.VPADDB), low, high), Every(0))
}
