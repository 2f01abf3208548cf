package certificate

import "example.com/foothold/position"

// Outline is all that the rest of a game of Çotanak depends on. The manual's lemmas 3 and 4 say why.
type Outline struct {
	// Front is the cells in the reach of both sides. Each of the others is sure to end as one side's.
	Front position.Bitboard
	// Prover and Defender are the pieces on the front or beside it.
	Prover, Defender position.Bitboard
	// Lead is the prover's sure cells minus the defender's. Waits is the same for those that are still empty.
	Lead, Waits int
}

// OutlineOf is the outline of a position with the defender to move.
func OutlineOf(p position.Position) Outline {
	prover, defender := Reach(p.Swap()), Reach(p)
	front := prover & defender
	near := front | front.Touching()
	return Outline{
		Front: front, Prover: p.Enemy() & near, Defender: p.Own() & near,
		Lead:  prover.Count() - defender.Count(),
		Waits: (prover & p.Empty()).Count() - (defender & p.Empty()).Count(),
	}
}

// Reach holds every cell that the mover can ever have in a game of Çotanak.
func Reach(p position.Position) position.Bitboard {
	reach, empty := p.Own(), p.Empty()
	for {
		strikes, standing := reach.TouchingTwice()&empty, p.Enemy()&^reach
		weak := standing &^ standing.TouchingTwice()
		grown := reach | reach.Touching()&empty | strikes.Touching()&weak
		if grown == reach {
			return reach
		}
		reach = grown
	}
}

// Least is the prover's margin if it loses the whole front.
func (o Outline) Least() int { return o.Lead - o.Front.Count() }

// AtLeast reports whether the prover can make sure of as much here as in another position.
func (o Outline) AtLeast(known Outline) bool {
	sameFront := o.Front == known.Front && o.Prover == known.Prover && o.Defender == known.Defender
	return sameFront && o.Lead >= known.Lead && o.Waits >= known.Waits
}

type cotanak struct{}

func (cotanak) mayPass(p position.Position) bool { return p.Placements() == 0 }

func (cotanak) least(p position.Position) int { return OutlineOf(p).Least() }

func (cotanak) atLeast(p, known position.Position) bool {
	return OutlineOf(p).AtLeast(OutlineOf(known))
}
