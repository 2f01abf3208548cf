package towers

import "example.com/foothold/position"

// symmetricTowers is the most towers in a position below the root whose symmetries are worth a look.
const symmetricTowers = 7

// distinct drops the moves that a symmetry of the position maps to an earlier one.
func distinct(p position.Position, moves bitboard) bitboard {
	kept := moves
	for turn := range position.Symmetries {
		if !keeps(turn, p) {
			continue
		}
		for move := range moves.Cells() {
			image := turn.Of(move.Bit(), p.Size())
			if image < move.Bit() && moves&image != 0 {
				kept &^= move.Bit()
			}
		}
	}
	return kept
}

// keeps reports whether a symmetry moves some cells, and leaves the position as it was.
func keeps(turn position.Symmetry, p position.Position) bool {
	return turn != 0 && turn.Of(p.Own(), p.Size()) == p.Own() && turn.Of(p.Enemy(), p.Size()) == p.Enemy()
}
