package cotanak

import "example.com/foothold/search/solver/internal/proof"

// A game of Çotanak ends on a full board, so one side's cells give the margin.

// boundAbove sets upper, for nodes of which only the pieces are set.
func (r *rules) boundAbove(nodes []*Node) {
	besiegeAll(nodes, r.Board(), true)
	cells := r.Board().Count()
	for _, n := range nodes {
		n.upper = n.most(cells)
	}
}

// boundBelow sets lower.
func (r *rules) boundBelow(nodes []*Node) {
	besiegeAll(nodes, r.Board(), false)
	cells := r.Board().Count()
	for _, n := range nodes {
		n.lower = n.least(cells)
	}
}

func (n *Node) most(cells int) int { return 2*(n.own.ground.Count()-n.own.conceded.Count()>>1) - cells }

// In least, the mover has the first pick of the conceded cells, and so the odd one.
func (n *Node) least(cells int) int {
	return cells - 2*(n.enemy.ground.Count()-(n.enemy.conceded.Count()+1)>>1)
}

// reduce fills the cells that only one side can reach. A placement there
// changes nothing but the turn, so they are kept as a count of waiting moves.
// Only the difference of the two counts matters, as one wait answers another.
func (r *rules) reduce(nodes []*Node) {
	surveyAll(nodes, r.Board())
	for _, n := range nodes {
		margin, left := n.margin(), n.contested().Count()
		n.waits = min(max(margin-n.mine.Count()+n.theirs.Count(), -left), left)
		n.offset = margin - (n.key.A.Count() - n.key.B.Count())
	}
}

// portableSurvey is the part of reduce that works on whole boards.
func portableSurvey(nodes []*Node, board bitboard) {
	for _, n := range nodes {
		own, enemy := &n.own, &n.enemy
		empty := board &^ (own.pieces | enemy.pieces)
		ownReach, enemyReach := reach(own.ground, enemy.pieces, empty), reach(enemy.ground, own.pieces, empty)
		own.pieces, enemy.pieces = own.pieces|empty&^enemyReach, enemy.pieces|empty&^ownReach
		contested := ownReach & enemyReach
		empty &= contested
		own.moves, enemy.moves = own.pieces.Touching()&empty, enemy.pieces.Touching()&empty

		// A piece that touches no contested cell, and is not one, can no longer matter.
		shown := contested.Touching()
		n.key = proof.Key{A: own.pieces&shown | empty, B: enemy.pieces&shown | empty}

		n.Features.count(ownFeatures, sideFeatures(own, enemy, empty))
		n.Features.count(enemyFeatures, sideFeatures(enemy, own, empty))
		ownFirst, enemyFirst := race(own.pieces, enemy.pieces, empty)
		n.Features.count(boardFeatures, [8]bitboard{
			own.moves & enemy.moves, own.ground & enemy.ground & empty,
			own.moves & enemy.moves.Touching(), enemy.moves & own.moves.Touching(),
			empty &^ empty.Touching(), empty & empty.TouchingTwice(),
			ownFirst & empty, ownFirst & empty & enemyFirst.Touching(),
		})
	}
}

func sideFeatures(side, other *camp, empty bitboard) [8]bitboard {
	strikes := side.pieces.TouchingTwice() & empty
	weak := other.pieces &^ other.pieces.TouchingTwice()
	return [8]bitboard{
		side.moves, strikes, strikes & other.moves, weak & strikes.Touching(), weak & empty.Touching(),
		side.ground & empty, side.ground & other.pieces, side.conceded & empty,
	}
}

// reach grows a side's cells to all that it could hold if the other never moved:
// the empty cells that it can walk to, and the pieces that it could capture on the way.
func reach(held, other, empty bitboard) bitboard {
	for {
		strikes := held.TouchingTwice() & empty
		standing := other &^ held
		grown := held | held.Touching()&empty | strikes.Touching()&standing&^standing.TouchingTwice()
		if grown == held {
			return held
		}
		held = grown
	}
}

// race gives each empty cell to the side that is nearer, and a tie to own.
func race(own, enemy, empty bitboard) (ownFirst, enemyFirst bitboard) {
	for {
		ownStep, enemyStep := own.Touching()&empty, enemy.Touching()&empty
		if ownStep|enemyStep == 0 {
			return own, enemy
		}
		own, enemy, empty = own|ownStep, enemy|enemyStep&^ownStep, empty&^(ownStep|enemyStep)
	}
}
