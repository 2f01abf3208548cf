package position

import (
	"iter"
	"math/bits"
)

// Bitboard is a set of cells. Bit 0 is a8 and bit 63 is h1, so bit order is
// reading order, and a cell keeps its bit on every size of board.
type Bitboard uint64

const (
	notFileA Bitboard = 0xfefefefefefefefe
	notFileH Bitboard = 0x7f7f7f7f7f7f7f7f
)

// Count is the number of cells in the set.
func (b Bitboard) Count() int { return bits.OnesCount64(uint64(b)) }

// Has reports whether the set holds the move's cell.
func (b Bitboard) Has(cell Move) bool { return b&cell.Bit() != 0 }

// First is the set's first cell in reading order. The first of no cells is [Pass].
func (b Bitboard) First() Move { return Move(bits.TrailingZeros64(uint64(b))) }

// Cells yields the set's cells in reading order.
func (b Bitboard) Cells() iter.Seq[Move] {
	return func(yield func(Move) bool) {
		for b != 0 && yield(b.First()) {
			b &= b - 1
		}
	}
}

// Touching is the cells that share an edge with one of b's.
// On a board smaller than 8×8 it can include cells outside the board.
func (b Bitboard) Touching() Bitboard {
	return b<<1&notFileA | b>>1&notFileH | b<<8 | b>>8
}

// TouchingTwice is like [Bitboard.Touching], for two or more of b's cells.
func (b Bitboard) TouchingTwice() Bitboard {
	east, west, south, north := b<<1&notFileA, b>>1&notFileH, b<<8, b>>8
	return east&west | south&north | (east|west)&(south|north)
}

func (b Bitboard) lowest() Bitboard { return b & -b }

// boardOf is every cell of a board, which stands in the corner at a1.
func boardOf(size int) Bitboard {
	const fileA = ^notFileA
	return (1<<size - 1) * fileA << (8 * (MaxSize - size))
}
