package solver

// Towers is monotone: a tower never lowers its own side's influence or raises the
// other's. So a side that moves alone takes every cell that it ever could, and
// passing is never better than placing. Both bounds rest on that.

func (r *rules) boundTowersAbove(nodes []*node) {
	for _, n := range nodes {
		n.own.moves, n.enemy.moves = r.WithPieces(n.own.pieces, n.enemy.pieces).BothPlacements()
		n.upper = r.mostInTowers(&n.own, &n.enemy, n.features.group(ownFeatures))
	}
}

func (r *rules) boundTowersBelow(nodes []*node) {
	for _, n := range nodes {
		n.lower = -r.mostInTowers(&n.enemy, &n.own, n.features.group(enemyFeatures))
	}
}

// mostInTowers is a side's margin if it took all that it could before the other moved at all.
// It sets the side's ground and conceded, and the features that it meets on the way.
func (r *rules) mostInTowers(side, other *camp, features *[8]uint8) int {
	next, resisted := r.WithPieces(side.pieces|side.moves, other.pieces).BothPlacements()
	side.ground, side.conceded = r.rush(side.pieces|side.moves, other.pieces, next, resisted)
	taken, _ := r.rush(other.pieces, side.ground, side.conceded, 0)
	for i, cells := range [...]bitboard{side.moves, next, resisted, side.ground &^ side.pieces, side.conceded, taken &^ other.pieces} {
		features[i] = uint8(cells.Count())
	}
	return side.ground.Count() - taken.Count()
}

// rush has one side place until it cannot, while the other stands still.
// It returns the side's towers then, and the cells still legal for the other.
func (r *rules) rush(side, other, moves, replies bitboard) (towers, spared bitboard) {
	for moves != 0 {
		side |= moves
		moves, replies = r.WithPieces(side, other).BothPlacements()
	}
	return side, replies
}

// reduceTowers fills the idle cells. Since passing never pays, they need not count as waits.
func (r *rules) reduceTowers(nodes []*node) {
	for _, n := range nodes {
		own, enemy, empty := &n.own, &n.enemy, r.empty(n)
		undecided := (own.ground | enemy.ground) & empty &^ (own.conceded | enemy.conceded)
		watched := undecided.Rays(empty)
		ownIdle := idle(enemy.conceded, own.pieces.Rays(empty&^enemy.ground), &watched)
		enemyIdle := idle(own.conceded, enemy.pieces.Rays(empty&^own.ground), &watched)
		r.describeTowers(n, undecided, ownIdle, enemyIdle)
		own.pieces, enemy.pieces, own.moves = own.pieces|ownIdle, enemy.pieces|enemyIdle, own.moves&^ownIdle
		n.key, n.offset = key{own.pieces, enemy.pieces}, 0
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

// describeTowers sets the features that mostInTowers has not.
func (r *rules) describeTowers(n *node, undecided, ownIdle, enemyIdle bitboard) {
	own, enemy := &n.own, &n.enemy
	ownNext, enemyNext := r.WithPieces(own.pieces|own.moves, enemy.pieces|enemy.moves).BothPlacements()
	ownInfluence, enemyInfluence := r.WithPieces(own.pieces, enemy.pieces).Influence()
	for i := range ownInfluence {
		ownInfluence[i] &= undecided
		enemyInfluence[i] &= undecided
	}
	mine, theirs := n.features.group(ownFeatures), n.features.group(enemyFeatures)
	mine[6], mine[7] = uint8(ownIdle.Count()), uint8(ownInfluence.Total()/4)
	theirs[6], theirs[7] = uint8(enemyIdle.Count()), uint8(enemyInfluence.Total()/4)
	level := undecided &^ (own.moves | enemy.moves)
	n.features.count(boardFeatures, [8]bitboard{
		undecided, own.ground & enemy.ground, ownNext, enemyNext,
		own.moves & (ownInfluence[2] | ownInfluence[3]), enemy.moves & (enemyInfluence[2] | enemyInfluence[3]),
		level & own.ground, level & enemy.ground,
	})
}
