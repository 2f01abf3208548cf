package position

func cotanakInfluence(pieces, empty Bitboard) Counts {
	ones, twos, fours := countOfFour(pieces<<1&notFileA, pieces>>1&notFileH, pieces<<8, pieces>>8)
	return Counts{ones & empty, twos & empty, fours & empty}
}

// cotanakCapture is the enemy cell that a placement takes, if any. Where
// several qualify, the lowest bit is the first in reading order.
func cotanakCapture(own, enemy, cell Bitboard) Bitboard {
	if own.TouchingTwice()&cell == 0 {
		return 0
	}
	return (cell.Touching() & enemy &^ enemy.TouchingTwice()).lowest()
}
