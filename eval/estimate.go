package eval

import "example.com/foothold/position"

// Cell is one cell of final margin in the units of [Estimate].
const Cell = 100

// Estimate is the hand-written guess at the mover's final margin in an
// unfinished game, in hundredths of a cell. It serves both games at every size.
func Estimate(p position.Position) int {
	if p.Game() == position.Cotanak {
		return estimateCotanak(p)
	}
	return estimateTowers(p)
}

// race shares out the empty cells by who can reach each in fewer placements.
func race(p position.Position) (own, enemy, tied position.Bitboard) {
	free := p.Empty()
	for ownFront, enemyFront := p.Own(), p.Enemy(); ownFront|enemyFront != 0; {
		ownFront, enemyFront = ownFront.Touching()&free, enemyFront.Touching()&free
		own |= ownFront
		enemy |= enemyFront
		free &^= ownFront | enemyFront
	}
	return own &^ enemy, enemy &^ own, own & enemy
}

// estimateCotanak counts ground held and ground within reach, and the captures in the air.
func estimateCotanak(p position.Position) int {
	const (
		nearer, exposed = 95, 25
		tempo           = 70
		threat, danger  = 90, 45
	)
	own, enemy, tied := race(p)
	ownSide, enemySide := own|p.Own(), enemy|p.Enemy()
	score := Cell*p.Margin() + nearer*(own.Count()-enemy.Count())
	score -= exposed * ((own & (enemySide | tied).Touching()).Count() - (enemy & (ownSide | tied).Touching()).Count())
	if tied|own&enemySide.Touching()|enemy&ownSide.Touching() != 0 {
		score += tempo
	}
	return score + threat*capturable(p).Count() - danger*capturable(p.Swap()).Count()
}

// capturable is the weak enemy cells that touch a capturing placement.
func capturable(p position.Position) position.Bitboard {
	return (p.Own().TouchingTwice() & p.Empty()).Touching() & p.Enemy() &^ p.Enemy().TouchingTwice()
}

// estimateTowers gives each empty cell to the side that leads on it, the more
// surely the larger the lead. Having the move is worth more the more is in
// dispute, which evens out odd and even depths.
func estimateTowers(p position.Position) int {
	const (
		leadOfOne, leadOfTwo, leadOfThree = 45, 25, 20
		tempoPerDisputedCell              = 12
	)
	own, enemy := p.Influence()
	own1, own2, own3 := leads(own, enemy)
	enemy1, enemy2, enemy3 := leads(enemy, own)
	return Cell*p.Margin() +
		leadOfOne*(own1.Count()-enemy1.Count()) +
		leadOfTwo*(own2.Count()-enemy2.Count()) +
		leadOfThree*(own3.Count()-enemy3.Count()) +
		tempoPerDisputedCell*(p.Empty()&^(own3|enemy3)).Count()
}

// leads is the cells where a exceeds b by at least one, two and three.
func leads(a, b position.Counts) (one, two, three position.Bitboard) {
	var difference position.Counts
	var borrow position.Bitboard
	for i := range difference {
		differs := a[i] ^ b[i]
		difference[i] = differs ^ borrow
		borrow = differs&b[i] | borrow&^differs
	}
	four := difference[2] | difference[3]
	two = four | difference[1]
	return (two | difference[0]) &^ borrow, two &^ borrow, (four | difference[1]&difference[0]) &^ borrow
}
