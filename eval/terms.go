package eval

import "example.com/foothold/position"

// Terms are the plain measures of one side's position, each a number of cells.
type Terms struct {
	// Territory is the cells that the side holds.
	Territory int
	// Mobility is the cells where it could place now.
	Mobility int
	// Connectivity is the cells in its largest group, joined along edges.
	Connectivity int
	// Expansion is its room to grow. In Çotanak, the empty cells that it is
	// nearer to than the opponent is. In Towers, the cells that are closed to
	// it now and that one of its placements would open.
	Expansion int
}

// TermsOf measures a side, whoever is to move.
func TermsOf(p position.Position, side position.Side) Terms {
	if side != p.Turn() {
		p = p.Swap()
	}
	return Terms{
		Territory:    p.Own().Count(),
		Mobility:     p.Placements().Count(),
		Connectivity: largestGroup(p.Own()),
		Expansion:    expansion(p).Count(),
	}
}

func largestGroup(pieces position.Bitboard) (largest int) {
	for pieces != 0 {
		group := pieces.First().Bit()
		for grown := group; grown != 0; group |= grown {
			grown = group.Touching() & pieces &^ group
		}
		largest = max(largest, group.Count())
		pieces &^= group
	}
	return largest
}

func expansion(p position.Position) (cells position.Bitboard) {
	switch p.Game() {
	case position.Cotanak:
		cells, _, _ = race(p)
	case position.Towers:
		open := p.Placements()
		for move := range open.Cells() {
			cells |= p.Play(move).Swap().Placements() &^ open
		}
	}
	return cells
}
