package solver

import (
	"example.com/foothold/position"
	"example.com/foothold/search/solver/internal/proof"
)

// Lemma is a result that took much work, in the table's own terms. It holds for one game and size.
// A caller can keep lemmas as they are proved, and give them to [Solver.Recall] to resume the work.
type Lemma struct {
	// In Towers, First is the towers of the side that has just moved, and Second a zone of the other side.
	// In Çotanak they are the mover's and the opponent's parts of the key, and
	// Waits is the mover's lead in waiting moves. If Waits is 127 they are as in Towers,
	// and the other side must have pieces on the cells that are in both.
	First, Second position.Bitboard
	Waits         int
	// Lower and Upper bound the margin of First's side. With a key, they leave out the cells that are not in it.
	Lower, Upper int
	// Nodes is what the proof took.
	Nodes uint64
}

// Recall gives the solver a lemma that was proved on p's game and size. The solver trusts it.
func (s *Solver) Recall(p position.Position, lemma Lemma) {
	s.turnTo(p)
	s.team.Table.MakeRoom(1)
	s.team.Workers[0].Recall(proof.Lemma(lemma))
}
