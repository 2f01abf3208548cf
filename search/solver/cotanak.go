package solver

// settleCotanak fills the cells that only one side can reach. A placement there
// changes nothing but the turn, so they are kept as a count of waiting moves.
// Only the difference of the two counts matters, as one wait answers another.
func (r rules) settleCotanak(nodes []node) {
	board := r.Board()
	cells := board.Count()
	for i := range nodes {
		n := &nodes[i]
		own, enemy := n.own, n.enemy
		empty := board &^ (own | enemy)
		ownReach, enemyReach := reach(own, enemy, empty), reach(enemy, own, empty)
		n.lower, n.upper = cells-2*enemyReach.Count(), 2*ownReach.Count()-cells

		ownSure, enemySure := empty&^enemyReach, empty&^ownReach
		own, enemy, empty = own|ownSure, enemy|enemySure, empty&ownReach&enemyReach
		left := empty.Count()
		n.own, n.enemy, n.moves = own, enemy, own.Touching()&empty
		n.waits = min(max(n.waits+ownSure.Count()-enemySure.Count(), -left), left)

		shown := (empty | ownReach&enemyReach).Touching()
		n.key = key{own&shown | empty, enemy&shown | empty}
		n.offset = (own &^ shown).Count() - (enemy &^ shown).Count()

		weak := (enemy &^ enemy.TouchingTwice() & (empty & own.TouchingTwice()).Touching()).Count() -
			(own &^ own.TouchingTwice() & (empty & enemy.TouchingTwice()).Touching()).Count()
		mobility := n.moves.Count() - (enemy.Touching() & empty).Count()
		for {
			x, y := own.Touching()&empty, enemy.Touching()&empty
			if x|y == 0 {
				break
			}
			own, enemy, empty = own|x&^y, enemy|y&^x, empty&^(x|y)
		}
		n.estimate = 16 * (4*(own.Count()-enemy.Count()) + 3*weak + mobility)
	}
}

// reach is every cell that own could ever hold: the empty cells that it can walk
// to, and the enemy cells that it could capture on the way.
func reach(own, enemy, empty bitboard) bitboard {
	for {
		strikes := own.TouchingTwice() & empty
		standing := enemy &^ own
		grown := own | own.Touching()&empty | strikes.Touching()&standing&^standing.TouchingTwice()
		if grown == own {
			return own
		}
		own = grown
	}
}
