package towers

const (
	notFileA bitboard = 0xfefefefefefefefe
	notFileH bitboard = 0x7f7f7f7f7f7f7f7f
)

// outlook is what stays the same in one direction while only one side places.
type outlook struct {
	// These are the cells that end a run of 1, 2 and 4 without a tower of the other side.
	one, two, four bitboard
	// clear is the cells with no such tower anywhere behind them.
	clear bitboard
}

func (o *outlook) lookUp(other, inside bitboard, step uint) {
	o.one = inside &^ other
	o.two = o.one & (o.one << step)
	o.four = o.two & (o.two << (2 * step))
}

func (o *outlook) lookDown(other, inside bitboard, step uint) {
	o.one = inside &^ other
	o.two = o.one & (o.one >> step)
	o.four = o.two & (o.two >> (2 * step))
}

func (o *outlook) fillUp(from bitboard, step uint) bitboard {
	from |= o.one & (from << step)
	from |= o.two & (from << (2 * step))
	return from | o.four&(from<<(4*step))
}

func (o *outlook) fillDown(from bitboard, step uint) bitboard {
	from |= o.one & (from >> step)
	from |= o.two & (from >> (2 * step))
	return from | o.four&(from>>(4*step))
}

// outlooks is one for each direction.
type outlooks struct{ east, southWest, south, southEast, west, northEast, north, northWest outlook }

func (o *outlooks) look(other bitboard) {
	const anyFile = ^bitboard(0)
	o.east.lookUp(other, notFileA, 1)
	o.southWest.lookUp(other, notFileH, 7)
	o.south.lookUp(other, anyFile, 8)
	o.southEast.lookUp(other, notFileA, 9)
	o.west.lookDown(other, notFileH, 1)
	o.northEast.lookDown(other, notFileA, 7)
	o.north.lookDown(other, anyFile, 8)
	o.northWest.lookDown(other, notFileH, 9)
	o.east.clear, o.west.clear = ^o.east.fillUp(other, 1), ^o.west.fillDown(other, 1)
	o.southWest.clear, o.northEast.clear = ^o.southWest.fillUp(other, 7), ^o.northEast.fillDown(other, 7)
	o.south.clear, o.north.clear = ^o.south.fillUp(other, 8), ^o.north.fillDown(other, 8)
	o.southEast.clear, o.northWest.clear = ^o.southEast.fillUp(other, 9), ^o.northWest.fillDown(other, 9)
}

func addBits(a, b, c bitboard) (sum, carry bitboard) { return a ^ b ^ c, a&b | (a^b)&c }

// balance is the binary digits of 8 + the side's influence - the other's, on the empty cells.
// A direction adds 2 if it shows one of the side's towers, and 1 if it shows none.
func (o *outlooks) balance(side bitboard) (ones, twos, fours, eights, sixteens bitboard) {
	a, b, c := o.southWest.fillUp(side, 7), o.south.fillUp(side, 8), o.southEast.fillUp(side, 9)
	a1, a2 := addBits(o.southWest.clear&^a, o.south.clear&^b, o.southEast.clear&^c)
	b2, a4 := addBits(a, b, c)
	a, b, c = o.northEast.fillDown(side, 7), o.north.fillDown(side, 8), o.northWest.fillDown(side, 9)
	b1, c2 := addBits(o.northEast.clear&^a, o.north.clear&^b, o.northWest.clear&^c)
	d2, b4 := addBits(a, b, c)
	a2, c4 := addBits(a2, b2, c2)
	a4, a8 := addBits(a4, b4, c4)
	// A carry runs east along the empty cells.
	eastward := o.east.one &^ side
	a, b = eastward&^(eastward+side<<1), o.west.fillDown(side, 1)
	noneEast, noneWest := o.east.clear&^a, o.west.clear&^b
	ones, e2 := addBits(a1, b1, noneEast^noneWest)
	a2, d4 := addBits(a2, d2, e2)
	// Where neither of the two shows a tower, neither shows one of the side's.
	f2, e4 := a^b|noneEast&noneWest, a&b
	a4, b8 := addBits(a4, d4, e4)
	twos, f4 := a2^f2, a2&f2
	eights, sixteens = addBits(a8, b8, a4&f4)
	return ones, twos, a4 ^ f4, eights, sixteens
}

// portableRush finds each side's ground, and its leads before it began.
func portableRush(sides, others, grounds *quad, first *leads, board bitboard) {
	var o outlooks
	for i, side := range sides {
		o.look(others[i])
		empty := board &^ (side | others[i])
		ones, twos, fours, eights, sixteens := o.balance(side)
		farAhead, behind := (sixteens|eights&(twos|fours))&empty, empty&^(eights|sixteens)
		ahead := farAhead | eights&ones&empty
		first.ahead[i], first.farAhead[i] = ahead, farAhead
		first.behind[i], first.farBehind[i] = behind, behind&^(ones&twos&fours)
		for ahead != 0 {
			side, empty = side|ahead, empty^ahead
			ones, twos, fours, eights, sixteens = o.balance(side)
			ahead = (sixteens | eights&(ones|twos|fours)) & empty
		}
		grounds[i] = side
	}
}
