// Package wedge is how the network's cells share weights. Both games look the same, or nearly, under the board's
// eight symmetries, so only the cells of one wedge, an eighth of the board, need rows of their own.
// Every other cell uses its twin's row with the blocks rearranged.
package wedge

import (
	"math/bits"

	"example.com/foothold/position"
)

const (
	// Symmetries is how many the board has.
	Symmetries = 8
	// Size is the cells in the wedge.
	Size = 10

	// A row is some elements that no symmetry moves, and then a block for each symmetry.
	width     = 128
	blockSize = width/Symmetries - 1
	unmoved   = width - Symmetries*blockSize
)

var (
	// Cells is those from a8 to d8 to d5. The ones on the diagonal lie in two of the wedge's images.
	Cells = [Size]position.Move{0, 1, 2, 3, 9, 10, 11, 18, 19, 27}
	// Inverse holds the symmetry that undoes each.
	Inverse = [Symmetries]uint8{0, 1, 2, 3, 4, 7, 6, 5}
	// product[s][t] is the symmetry that does t and then s.
	product = [Symmetries][Symmetries]uint8{
		{0, 1, 2, 3, 4, 5, 6, 7}, {1, 0, 3, 2, 7, 6, 5, 4}, {2, 3, 0, 1, 6, 7, 4, 5}, {3, 2, 1, 0, 5, 4, 7, 6},
		{4, 5, 6, 7, 0, 1, 2, 3}, {5, 4, 7, 6, 3, 2, 1, 0}, {6, 7, 4, 5, 2, 3, 0, 1}, {7, 6, 5, 4, 1, 0, 3, 2},
	}
)

// Images is where each symmetry takes each of the [Cells].
func Images() (all [Symmetries][Size]position.Move) {
	for s := range all {
		for i, cell := range Cells {
			all[s][i] = Turn(cell.Bit(), uint64(s)).First()
		}
	}
	return all
}

// Rearrange copies a row as it serves under a symmetry.
func Rearrange[Row ~[width]Weight, Weight int16 | float32](to, from *Row, symmetry uint8) {
	copy((*to)[:unmoved], (*from)[:])
	for block, target := range &product[symmetry] {
		held := [blockSize]Weight((*from)[unmoved+blockSize*block:]) // Going by way of a variable spares a call.
		*(*[blockSize]Weight)((*to)[unmoved+blockSize*int(target):]) = held
	}
}

// Turn applies the reflections that the three low bits of symmetry name.
func Turn(cells position.Bitboard, symmetry uint64) position.Bitboard {
	b := uint64(cells)
	if symmetry&1 != 0 {
		b = bits.ReverseBytes64(b)
	}
	if symmetry&2 != 0 {
		b = bits.Reverse64(b)
	}
	if symmetry&4 != 0 { // Transpose, by swapping ever larger blocks.
		b = swapBits(swapBits(swapBits(b, 0x00aa00aa00aa00aa, 7), 0x0000cccc0000cccc, 14), 0x00000000f0f0f0f0, 28)
	}
	return position.Bitboard(b)
}

// swapBits exchanges the bits under the mask with those so far above them.
func swapBits(b, mask uint64, distance uint) uint64 {
	differ := (b ^ b>>distance) & mask
	return b ^ differ ^ differ<<distance
}
