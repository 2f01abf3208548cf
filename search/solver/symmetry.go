package solver

import "example.com/foothold/position"

// distinct drops the moves that a symmetry of the position maps to an earlier one.
// Çotanak has no symmetry, because its captures go by reading order.
func distinct(p position.Position, moves bitboard) bitboard {
	if p.Game() != position.Towers {
		return moves
	}
	kept := moves
	for turn := symmetry(1); turn < 8; turn++ {
		if !turn.keeps(p.Own(), p.Size()) || !turn.keeps(p.Enemy(), p.Size()) {
			continue
		}
		for move := range moves.Cells() {
			if image := turn.apply(move, p.Size()); image < move && moves.Has(image) {
				kept &^= move.Bit()
			}
		}
	}
	return kept
}

// symmetry is one of the square's eight: a bit each for mirroring the files, mirroring the ranks and swapping the two.
type symmetry uint8

func (s symmetry) apply(cell position.Move, size int) position.Move {
	file, rank := cell.File(), cell.Rank()
	if s&1 != 0 {
		file = size - 1 - file
	}
	if s&2 != 0 {
		rank = size - 1 - rank
	}
	if s&4 != 0 {
		file, rank = rank, file
	}
	return position.Cell(file, rank)
}

func (s symmetry) keeps(cells bitboard, size int) bool {
	for cell := range cells.Cells() {
		if !cells.Has(s.apply(cell, size)) {
			return false
		}
	}
	return true
}
