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

// countRays counts, for each empty cell, the rays that reach it.
func countRays(rays [8]Bitboard, empty Bitboard) Counts {
	a1, a2, a4 := countOfFour(rays[0], rays[1], rays[2], rays[3])
	b1, b2, b4 := countOfFour(rays[4], rays[5], rays[6], rays[7])
	carry2 := a1 & b1
	carry4 := a2&b2 | (a2^b2)&carry2
	return Counts{(a1 ^ b1) & empty, (a2 ^ b2 ^ carry2) & empty, (a4 ^ b4 ^ carry4) & empty, a4 & b4 & empty}
}

func portableInfluence(own, enemy, empty Bitboard) (ownCounts, enemyCounts Counts) {
	return countRays(own.Rays(empty), empty), countRays(enemy.Rays(empty), empty)
}

func portablePlacements(own, enemy, empty Bitboard) (ownCells, enemyCells Bitboard) {
	ownCounts, enemyCounts := portableInfluence(own, enemy, empty)
	return ownCounts.Greater(enemyCounts), enemyCounts.Greater(ownCounts)
}

// portableReplies sums the enemy's placements after each of the moves.
// silencing is the moves that leave it none.
func portableReplies(own, enemy, empty, moves Bitboard) (total uint64, silencing Bitboard) {
	for ; moves != 0; moves &= moves - 1 {
		cell := moves.lowest()
		_, replies := portablePlacements(own|cell, enemy, empty^cell)
		total += uint64(replies.Count())
		if replies == 0 {
			silencing |= cell
		}
	}
	return total, silencing
}
