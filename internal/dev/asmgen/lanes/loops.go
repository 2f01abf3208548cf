package lanes

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// RepeatWhile jumps back to a label if any lane of a vector has a cell.
func RepeatWhile(cells Vector, label string) {
	build.VPTEST(cells, cells)
	build.JNZ(operand.LabelRef(label))
}

// Grow adds cells to a set in place, and returns those that are new.
func Grow(set, cells Vector) Vector {
	added := Without(cells, set)
	build.VPOR(cells, set, set)
	return added
}
