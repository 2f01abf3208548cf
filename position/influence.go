package position

// Counts is a number from 0 to 15 for every cell. Element i holds binary digit i of them all.
type Counts [4]Bitboard

// At is one cell's number.
func (c Counts) At(cell Move) int {
	return int(c[0]>>cell&1 | c[1]>>cell&1<<1 | c[2]>>cell&1<<2 | c[3]>>cell&1<<3)
}

// Total is the sum over all cells.
func (c Counts) Total() int {
	return c[0].Count() + 2*c[1].Count() + 4*c[2].Count() + 8*c[3].Count()
}

// Greater is the cells whose number in c is greater than in other.
func (c Counts) Greater(other Counts) Bitboard {
	greater := c[0] &^ other[0]
	greater = c[1]&^other[1] | greater&^(c[1]^other[1])
	greater = c[2]&^other[2] | greater&^(c[2]^other[2])
	return c[3]&^other[3] | greater&^(c[3]^other[3])
}

// countOfFour counts how many of four sets hold each cell.
func countOfFour(a, b, c, d Bitboard) (ones, twos, fours Bitboard) {
	return a ^ b ^ c ^ d, a&b ^ c&d ^ (a^b)&(c^d), a & b & c & d
}

// Influence is each side's influence on every empty cell, and 0 elsewhere.
func (p Position) Influence() (own, enemy Counts) {
	empty := p.Empty()
	if p.Game() == Towers {
		return towersInfluence(p.own, p.enemy, empty)
	}
	return cotanakInfluence(p.own, empty), cotanakInfluence(p.enemy, empty)
}

// Sources is the pieces, of both sides, that make up the influence on a cell.
func (p Position) Sources(cell Move) Bitboard {
	pieces := p.own | p.enemy
	if p.Game() == Cotanak {
		return cell.Bit().Touching() & pieces
	}
	var seen Bitboard
	for _, ray := range cell.Bit().Rays(p.Empty()) {
		seen |= ray
	}
	return seen & pieces
}
