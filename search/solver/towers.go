package solver

// settleTowers rests on Towers being monotone: a tower never lowers its own
// side's influence or raises the other's. So a side that moves alone takes every
// cell that it ever could, and passing is never better than placing.
func (r rules) settleTowers(nodes []node) {
	for i := range nodes {
		n := &nodes[i]
		empty := r.Board() &^ (n.own | n.enemy)
		moves, replies := r.WithPieces(n.own, n.enemy).BothPlacements()
		own, enemy := r.rush(n.own, n.enemy, moves), r.rush(n.enemy, n.own, replies)
		ownSure := r.rush(n.own, n.enemy|enemy.reach, enemy.spared).reach
		enemySure := r.rush(n.enemy, n.own|own.reach, own.spared).reach

		margin := n.own.Count() - n.enemy.Count()
		n.lower = margin + ownSure.Count() - enemy.reach.Count()
		n.upper = margin + own.reach.Count() - enemySure.Count()
		if n.lower == n.upper {
			n.estimate = cellValue * n.lower
			continue
		}
		nextMoves, nextReplies := r.WithPieces(n.own|moves, n.enemy|replies).BothPlacements()
		n.estimate = min(max(cellValue*margin+35+32*(moves.Count()-replies.Count())+
			16*nextMoves.Count()-22*nextReplies.Count()+14*own.reach.Count()-12*enemy.reach.Count()+
			18*(enemy.spared.Count()-own.spared.Count()),
			cellValue*n.lower), cellValue*n.upper)

		undecided := (own.reach | enemy.reach) &^ (own.spared | enemy.spared)
		watched := undecided.Rays(empty)
		ownIdle := idle(enemy.spared, n.own.Rays(empty&^enemy.reach), &watched)
		enemyIdle := idle(own.spared, n.enemy.Rays(empty&^own.reach), &watched)
		n.own, n.enemy, n.moves = n.own|ownIdle, n.enemy|enemyIdle, moves&^ownIdle
		n.key, n.offset = key{n.own, n.enemy}, 0
	}
}

// rushed is the outcome of one side placing until it cannot, while the other stands still.
type rushed struct {
	// reach is the cells that it took, and spared those still legal for the other.
	reach, spared bitboard
}

func (r rules) rush(own, enemy, moves bitboard) (result rushed) {
	for {
		result.reach |= moves
		moves, result.spared = r.WithPieces(own|result.reach, enemy).BothPlacements()
		if moves == 0 {
			return result
		}
	}
}

// idle is the safe cells that can be filled at once, because a tower there changes
// nothing: every undecided cell that watches one is sure to see that colour behind it.
func idle(safe bitboard, backed [8]bitboard, watched *[8]bitboard) bitboard {
	for direction, ray := range watched {
		safe &^= ray &^ backed[direction^4]
	}
	return safe
}
