package network

import (
	"example.com/foothold/eval"
	"example.com/foothold/internal/lanes"
	"example.com/foothold/position"
)

type bitboard = position.Bitboard

// States is what the network sees of each cell, from the mover's side.
//
// In Çotanak a state is each side's claim on the cell, from never holding it to having a piece there.
//
// In Towers, for a cell where one side's influence leads, the low three bits are that lead,
// and the high three are what is left of it once the other side has filled all its
// placements. For a tied cell they are the lead that each side would get in that way.
// Leads stop at 3. Towers take two codes that no empty cell has.
type States [Cells]uint8

// planes holds the binary digits of every cell's state, lowest first.
type planes [6]bitboard

// Outline is what is counted of a position before any weight is used.
type Outline struct {
	// Stage is the empty cells. In Çotanak it leaves out those that only one side can ever hold.
	Stage int
	// Base is the score that the network corrects: the margin, and in Çotanak each side's nearer empty cells.
	Base int
	// Least and Most bound the score. Like it and Base, they are in hundredths of a cell.
	Least, Most int
}

// Read sets the states, and returns both sides' placements, which come free with them.
func (s *States) Read(p position.Position) (own, enemy position.Bitboard) {
	own, enemy, _ = s.Survey(p)
	return own, enemy
}

// Survey is [States.Read] with the position's outline.
func (s *States) Survey(p position.Position) (own, enemy position.Bitboard, outline Outline) {
	if p.Game() == position.Cotanak {
		return s.readCotanak(p)
	}
	now := leadsOf(p)
	led := now.low | now.high
	own, enemy = led&^now.behind, now.behind
	best, worst := leadsOf(p.WithPieces(p.Own()|own, p.Enemy())), leadsOf(p.WithPieces(p.Own(), p.Enemy()|enemy))
	tied, towers := p.Empty()&^led, p.Own()|p.Enemy()
	spread(&planes{
		now.low | towers,
		now.high | towers,
		enemy | tied&worst.low | p.Enemy(),
		own&worst.low | (enemy|tied)&best.low,
		own&worst.high | (enemy|tied)&best.high,
		own&worst.behind | enemy&best.behind | tied&worst.high | towers,
	}, s)
	empty, margin := p.Empty().Count(), eval.Cell*p.Margin()
	swing := eval.Cell * empty
	return own, enemy, Outline{Stage: empty, Base: margin, Least: margin - swing, Most: margin + swing}
}

// leads is the difference in influence on each cell: two binary digits of its size, and its sign.
type leads struct{ low, high, behind bitboard }

func leadsOf(p position.Position) leads {
	a, b := p.Influence()
	ones, borrow := a[0]^b[0], b[0]&^a[0]
	twos, borrow := subtract(a[1], b[1], borrow)
	fours, borrow := subtract(a[2], b[2], borrow)
	eights, behind := subtract(a[3], b[3], borrow)
	large := (fours|eights)&^behind | behind&^(fours&eights&(ones|twos))
	return leads{ones | large, (twos ^ behind&ones) | large, behind}
}

func subtract(a, b, borrow bitboard) (digit, nextBorrow bitboard) {
	return a ^ b ^ borrow, b&^a | borrow&^(a^b)
}

// portableSpread turns planes into a byte for each cell.
func portableSpread(digits *planes, states *States) {
	const everyByte, ownBit = 0x0101010101010101, 0x8040201008040201
	for rank := 0; rank < Cells; rank += 8 {
		var bytes uint64
		for i, digit := range digits {
			picked := uint64(uint8(digit>>rank)) * everyByte & ownBit
			bytes |= (picked + 0x7f*everyByte) >> 7 & everyByte << i
		}
		lanes.PutWord((*[8]byte)(states[rank:]), bytes)
	}
}

// Effect is how many placements a move opens for its side, and how many it closes
// to the other. own and enemy are the placements before it.
func Effect(p position.Position, move position.Move, own, enemy position.Bitboard) (opened, closed int) {
	enemyAfter, ownAfter := p.Play(move).BothPlacements()
	return (ownAfter &^ own).Count(), (enemy &^ enemyAfter).Count()
}
