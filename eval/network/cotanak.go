package network

import (
	"example.com/foothold/eval"
	"example.com/foothold/position"
)

// readCotanak sets each cell's state to the mover's claim on it, plus eight times the opponent's.
//
//	Claim  On an empty cell                           On the other side's piece
//	0      can never hold it                          can never capture it
//	1      is further behind in the race to it        might capture it one day
//	2      is two steps behind                        it leans on a weak piece
//	3      is one step behind, or level               it is weak
//	4      is ahead, or would capture by placing      it is weak, and touches a placement
//	5      touches it once                            can capture it now
//	6      touches it twice or more                   can capture it now, and it stands alone
//
// A side's claim on its own piece is 7. So a cell off the board, and no other, is in state 0.
func (s *States) readCotanak(p position.Position) (own, enemy bitboard, outline Outline) {
	empty := p.Empty()
	us, them := camp{pieces: p.Own()}, camp{pieces: p.Enemy()}
	race(&us, &them, empty)
	us.reach, them.reach = reach(us.reach, them.pieces, empty), reach(them.reach, us.pieces, empty)
	var digits planes
	digits[0], digits[1], digits[2] = us.claims(&them, empty)
	digits[3], digits[4], digits[5] = them.claims(&us, empty)
	spread(&digits, s)
	// The base need only be smooth, since the network has to spend weights on undoing its jumps.
	const nearer, muchNearer, tempo = 75, 25, 175
	ahead, farAhead := us.within[0].Count()-them.within[0].Count(), us.within[1].Count()-them.within[1].Count()
	cells := p.Board().Count()
	return us.pieces.Touching() & empty, them.pieces.Touching() & empty, Outline{
		Stage: (us.reach & them.reach & empty).Count(),
		Base:  eval.Cell*p.Margin() + nearer*ahead + muchNearer*farAhead + tempo,
		Least: eval.Cell * (cells - 2*them.reach.Count()),
		Most:  eval.Cell * (2*us.reach.Count() - cells),
	}
}

// camp is one side in Çotanak.
type camp struct {
	pieces bitboard
	// within[n] is the empty cells that it can walk to in at most n more placements than the other side.
	within [3]bitboard
	// reach is all that it could hold if the other side never moved.
	reach bitboard
}

// race walks both sides over the empty cells. It leaves in reach what each can hold without a capture.
func race(us, them *camp, empty bitboard) {
	// Each side's cells after the latest step, the one before it, and the one before that.
	a, b := us.pieces, them.pieces
	var a1, a2, b1, b2 bitboard
	for a != a1 || b != b1 {
		nextA, nextB := a|a.Touching()&empty, b|b.Touching()&empty
		us.within[0] |= nextA &^ b
		us.within[1] |= nextA &^ b1
		us.within[2] |= nextA &^ b2
		them.within[0] |= nextB &^ a
		them.within[1] |= nextB &^ a1
		them.within[2] |= nextB &^ a2
		a, a1, a2, b, b1, b2 = nextA, a, a1, nextB, b, b1
	}
	for n := range us.within {
		us.within[n] &= empty
		them.within[n] &= empty
	}
	us.reach, them.reach = a, b
}

// reach grows a side's cells by every placement and capture that it could make.
func reach(held, other, empty bitboard) bitboard {
	for {
		standing, strikes := other&^held, held.TouchingTwice()&empty
		grown := held | held.Touching()&empty | strikes.Touching()&standing&^standing.TouchingTwice()
		if grown == held {
			return held
		}
		held = grown
	}
}

// claims is the binary digits of the side's claim on each cell.
func (c *camp) claims(other *camp, empty bitboard) (ones, twos, fours bitboard) {
	once, twice := c.pieces.Touching()&empty, c.pieces.TouchingTwice()&empty
	strong := other.pieces & other.pieces.TouchingTwice()
	weak := other.pieces &^ strong & c.reach
	captures, capturable := twice&weak.Touching(), weak&twice.Touching()

	// Each of these is the cells with at least that claim.
	claim7 := c.pieces
	claim6 := claim7 | twice&^captures | capturable&^other.pieces.Touching()
	claim5 := claim6 | once&^captures | capturable
	claim4 := claim5 | once | c.within[0]&^other.within[0] | weak&once.Touching()
	claim3 := claim4 | c.within[1] | weak
	claim2 := claim3 | c.within[2] | strong&c.reach&^strong.TouchingTwice()&weak.Touching()
	claim1 := c.reach
	return claim1 ^ claim2 ^ claim3 ^ claim4 ^ claim5 ^ claim6 ^ claim7, claim2 ^ claim4 ^ claim6, claim4
}
