package cotanak

// besiege bounds what an attacker can ever hold in Çotanak, against a defender
// who does nothing but answer threats.
//
// The defender's pieces outside the attacker's ground are a wall that cannot be
// captured. A gate is a gap in it that the defender plugs as soon as the attacker
// comes next to it. The ground grows until the gates hold, which takes all of these:
//
//   - A gate touches the wall, so that the plug is legal.
//   - It touches no piece in the ground, so that a threat is always a new placement.
//   - No cell touches two gates, so that one move makes one threat.
//   - A plug cannot be captured: it has two wall cells beside it, or the threat
//     has just filled the only cell from which to strike.
//   - A defender who must plug early can first fill two cells beside the gate.
//
// split is the cells of the ground where a defender's piece would be safe and an
// attacker's would threaten no gate. The two sides take those in turn.
func besiege(attacker, defender, empty bitboard) (ground, split bitboard) {
	// No cell beside a piece can be a gate, so the first step needs no test.
	for ground = attacker | attacker.Touching()&empty; ; {
		wall := defender &^ ground
		near, pressed := ground.Touching()&empty, ground.TouchingTwice()
		beside, braced := wall.Touching(), wall.TouchingTwice()
		behind := empty &^ (ground | near)
		rear := beside & behind
		rear |= rear.Touching() & behind

		gates := near &^ ground & beside &^ (ground &^ empty).Touching() &^ (pressed &^ braced)
		gates &= (wall | rear).TouchingTwice()
		gates &^= (gates.TouchingTwice() & ground).Touching()
		open := ground & empty
		grown := ground | near&^gates | (pressed&open).Touching()&wall&^braced
		if grown == ground {
			// A piece on a cell of the ground takes that cell from those that press its neighbour.
			exposed := (open & touchingThrice(ground)).Touching()
			return ground, open & (braced | beside&^exposed) &^ gates.Touching()
		}
		ground = grown
	}
}

// touchingThrice is the cells that share an edge with three or four of b's.
func touchingThrice(b bitboard) bitboard {
	const fileA bitboard = 0x0101010101010101
	east, west, south, north := b<<1&^fileA, b&^fileA>>1, b<<8, b>>8
	return east&west&(south|north) | south&north&(east|west)
}

func portableBesiege(nodes []*Node, board bitboard, moverAttacks bool) {
	for _, n := range nodes {
		attacker, defender := &n.own, &n.enemy
		if !moverAttacks {
			attacker, defender = defender, attacker
		}
		empty := board &^ (attacker.pieces | defender.pieces)
		attacker.ground, attacker.conceded = besiege(attacker.pieces, defender.pieces, empty)
	}
}
