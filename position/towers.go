package position

// rayUp is the cells that towers see toward higher bits, up to and including
// the first that is not empty. A step may not leave the cells in inside.
func rayUp(towers, empty, inside Bitboard, step uint) Bitboard {
	empty &= inside
	towers |= empty & (towers << step)
	empty &= empty << step
	towers |= empty & (towers << (2 * step))
	empty &= empty << (2 * step)
	towers |= empty & (towers << (4 * step))
	return towers << step & inside
}

// rayDown is rayUp toward lower bits.
func rayDown(towers, empty, inside Bitboard, step uint) Bitboard {
	empty &= inside
	towers |= empty & (towers >> step)
	empty &= empty >> step
	towers |= empty & (towers >> (2 * step))
	empty &= empty >> (2 * step)
	towers |= empty & (towers >> (4 * step))
	return towers >> step & inside
}

// Rays is what b's cells see across the empty ones in each of the eight directions,
// up to and including the first cell that is not empty. Rays i and i+4 are opposite.
func (b Bitboard) Rays(empty Bitboard) [8]Bitboard {
	const anyFile = ^Bitboard(0)
	return [8]Bitboard{
		rayUp(b, empty, notFileA, 1), rayUp(b, empty, notFileH, 7),
		rayUp(b, empty, anyFile, 8), rayUp(b, empty, notFileA, 9),
		rayDown(b, empty, notFileH, 1), rayDown(b, empty, notFileA, 7),
		rayDown(b, empty, anyFile, 8), rayDown(b, empty, notFileH, 9),
	}
}

// fillUp is some towers, and the open cells that they see toward higher bits.
func fillUp(towers, open Bitboard, step uint) Bitboard {
	towers |= open & (towers << step)
	open &= open << step
	towers |= open & (towers << (2 * step))
	return towers | open&(open<<(2*step))&(towers<<(4*step))
}

// fillDown is fillUp toward lower bits.
func fillDown(towers, open Bitboard, step uint) Bitboard {
	towers |= open & (towers >> step)
	open &= open >> step
	towers |= open & (towers >> (2 * step))
	return towers | open&(open>>(2*step))&(towers>>(4*step))
}

// addBits sums three bits in every cell.
func addBits(a, b, c Bitboard) (sum, carry Bitboard) { return a ^ b ^ c, a&b | (a^b)&c }

// countRays is the binary digits of how many rays from some towers reach each empty cell.
func countRays(towers, empty Bitboard) (ones, twos, fours, eights Bitboard) {
	eastward, westward := empty&notFileA, empty&notFileH
	// A carry runs east along the empty cells.
	east, west := eastward&^(eastward+towers<<1), fillDown(towers, westward, 1)
	a1, a2 := addBits(fillUp(towers, westward, 7), fillUp(towers, empty, 8), fillUp(towers, eastward, 9))
	b1, b2 := addBits(fillDown(towers, eastward, 7), fillDown(towers, empty, 8), fillDown(towers, westward, 9))
	ones, c2 := addBits(a1, b1, east^west)
	d2, a4 := addBits(a2, b2, east&west)
	a4, b4 := a4&empty, c2&d2&empty
	return ones & empty, (c2 ^ d2) & empty, a4 ^ b4, a4 & b4
}

// leaders is the cells where a exceeds b, and those where b exceeds a, given their binary digits.
func leaders(a1, a2, a4, a8, b1, b2, b4, b8 Bitboard) (aCells, bCells Bitboard) {
	// Where a count is 8, the other is 0 and its own lower digits are too.
	ones, twos, fours := a1^b1, a2^b2, a4^b4
	aCells = a8 | a4&fours | (a2&twos|a1&ones&^twos)&^fours
	return aCells, (b8 | fours | twos | ones) &^ aCells
}

func portableInfluence(own, enemy, empty Bitboard) (ownCounts, enemyCounts Counts) {
	ownCounts[0], ownCounts[1], ownCounts[2], ownCounts[3] = countRays(own, empty)
	enemyCounts[0], enemyCounts[1], enemyCounts[2], enemyCounts[3] = countRays(enemy, empty)
	return ownCounts, enemyCounts
}

func portablePlacements(own, enemy, empty Bitboard) (ownCells, enemyCells Bitboard) {
	a1, a2, a4, a8 := countRays(own, empty)
	b1, b2, b4, b8 := countRays(enemy, empty)
	return leaders(a1, a2, a4, a8, b1, b2, b4, b8)
}

// portableReplies sums the enemy's placements after each of the moves.
// silencing is the moves that leave it none.
func portableReplies(own, enemy, empty, moves Bitboard) (total uint64, silencing Bitboard) {
	for ; moves != 0; moves &= moves - 1 {
		cell := moves.lowest()
		_, replies := towersPlacements(own|cell, enemy, empty^cell)
		total += uint64(replies.Count())
		if replies == 0 {
			silencing |= cell
		}
	}
	return total, silencing
}
