//go:build !purego

package position

import (
	"math/bits"

	"example.com/foothold/internal/lanes"
)

//go:noescape
func influenceAVX2(own, enemy, empty Bitboard, counts *[2]Counts)

func placementsAVX2(own, enemy, empty Bitboard) (ownCells, enemyCells Bitboard)

// lostRepliesAVX2 sums the replies that each move takes away. byOne and byTwo are the replies
// where the enemy's influence leads by that much. A tower on a suspect takes both first and last.
func lostRepliesAVX2(own, enemy, empty, moves, byOne, byTwo, first, last Bitboard) (lost uint64, suspects Bitboard)

func towersInfluence(own, enemy, empty Bitboard) (ownCounts, enemyCounts Counts) {
	if !lanes.HasAVX2 {
		return portableInfluence(own, enemy, empty)
	}
	var counts [2]Counts
	influenceAVX2(own, enemy, empty, &counts)
	return counts[0], counts[1]
}

func towersPlacements(own, enemy, empty Bitboard) (ownCells, enemyCells Bitboard) {
	if !lanes.HasAVX2 {
		return portablePlacements(own, enemy, empty)
	}
	return placementsAVX2(own, enemy, empty)
}

func towersReplies(own, enemy, empty, moves Bitboard) (total uint64, silencing Bitboard) {
	if !lanes.HasAVX2 {
		return portableReplies(own, enemy, empty, moves)
	}
	var counts [2]Counts
	influenceAVX2(own, enemy, empty, &counts)
	replies := counts[1].Greater(counts[0])
	if replies == 0 {
		return 0, moves
	}
	ones, twos, more := counts[1].minus(counts[0])
	near := replies &^ more
	last := Bitboard(1) << (bits.Len64(uint64(replies)) - 1)
	lost, suspects := lostRepliesAVX2(own, enemy, empty, moves, near&^twos, near&^ones, replies.lowest(), last)
	for suspects &= moves; suspects != 0 && near == replies; suspects &= suspects - 1 {
		cell := suspects.lowest()
		if _, left := placementsAVX2(own|cell, enemy, empty^cell); left == 0 {
			silencing |= cell
		}
	}
	return uint64(moves.Count()*replies.Count()) - lost, silencing
}

// minus is the two low digits of c - other, and the cells where it is 4 or more.
// It holds only for cells where c is the greater.
func (c Counts) minus(other Counts) (ones, twos, more Bitboard) {
	borrow := other[0] &^ c[0]
	twos = c[1] ^ other[1] ^ borrow
	borrow = other[1]&^c[1] | borrow&^(c[1]^other[1])
	ones, fours := c[0]^other[0], c[2]^other[2]^borrow
	// A difference of 8 is the only one whose three low digits are all 0.
	return ones, twos, fours | ^(ones | twos)
}
