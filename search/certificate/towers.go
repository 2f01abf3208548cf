package certificate

import "example.com/foothold/position"

// towers is the manual's lemmas 1 and 2.
type towers struct{}

// mayPass holds at any time, since by monotonicity a placement would do as well.
func (towers) mayPass(position.Position) bool { return true }

// least is the rush: the defender takes all that it can before the prover moves again.
func (towers) least(p position.Position) int { return rush(rush(p).Swap()).Margin() }

// atLeast is monotonicity: the prover has all its towers of the known position, and the defender has no others.
func (towers) atLeast(p, known position.Position) bool {
	return known.Enemy()&^p.Enemy() == 0 && p.Own()&^known.Own() == 0
}

// rush is the position once the mover has placed all that it can, while the other side stands still.
func rush(p position.Position) position.Position {
	for cells := p.Placements(); cells != 0; cells = p.Placements() {
		p = p.WithPieces(p.Own()|cells, p.Enemy())
	}
	return p
}
