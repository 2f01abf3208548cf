//go:build !purego

package position

import "golang.org/x/sys/cpu"

var useAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasPOPCNT

//go:noescape
func influenceAVX2(own, enemy, empty Bitboard, counts *[2]Counts)

func placementsAVX2(own, enemy, empty Bitboard) (ownCells, enemyCells Bitboard)

// countRepliesAVX2 needs at least one move. byOne and byTwo are the replies
// where the enemy's influence leads by that much.
func countRepliesAVX2(own, enemy, empty, moves, replies, byOne, byTwo Bitboard) (total uint64, silencing Bitboard)

func towersInfluence(own, enemy, empty Bitboard) (ownCounts, enemyCounts Counts) {
	if !useAVX2 {
		return portableInfluence(own, enemy, empty)
	}
	var counts [2]Counts
	influenceAVX2(own, enemy, empty, &counts)
	return counts[0], counts[1]
}

func towersPlacements(own, enemy, empty Bitboard) (ownCells, enemyCells Bitboard) {
	if !useAVX2 {
		return portablePlacements(own, enemy, empty)
	}
	return placementsAVX2(own, enemy, empty)
}

func towersReplies(own, enemy, empty, moves Bitboard) (total uint64, silencing Bitboard) {
	if !useAVX2 {
		return portableReplies(own, enemy, empty, moves)
	}
	var counts [2]Counts
	influenceAVX2(own, enemy, empty, &counts)
	replies := counts[1].Greater(counts[0])
	ones, twos, more := counts[1].minus(counts[0])
	near := replies &^ more
	return countRepliesAVX2(own, enemy, empty, moves, replies, near&^twos, near&^ones)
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
