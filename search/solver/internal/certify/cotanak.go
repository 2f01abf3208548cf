package certify

import (
	"slices"

	"example.com/foothold/position"
	"example.com/foothold/search/certificate"
	"example.com/foothold/search/solver/internal/proof"
)

// cotanak finds the steps of one claim by the checker's own lemmas. It asks the search only which moves keep the claim.
type cotanak struct {
	claim   *Claim
	written Index[certificate.Step]
}

// Cotanak is the planner of a claim about Çotanak.
func Cotanak(claim *Claim) Planner { return &cotanak{claim: claim} }

func keyOf(o certificate.Outline) uint64 {
	return proof.Key{A: o.Prover ^ o.Front, B: o.Defender ^ o.Front}.Hash()
}

// Start implements [Planner].
func (c *cotanak) Start(_ proof.Worker, start *Step) ([]*Step, error) {
	p := c.claim.Position
	start.Answers = make([]Answer, 0, 1)
	if p.Turn() == c.claim.Side {
		return c.answer(start, p, nil), nil
	}
	start.Answers = append(start.Answers, Answer{Move: position.Pass})
	if certificate.OutlineOf(p).Least() >= c.claim.Margin {
		return nil, nil
	}
	return []*Step{{Prover: start.Prover, Defender: start.Defender, Parent: start, Backs: &start.Answers[0]}}, nil
}

// answer gives a step an answer for p, where the prover is to move. If that needs a reason, the move is left open,
// and a step for p joins the reasons. It chooses the move in its own turn, when there are more steps to build on.
func (c *cotanak) answer(s *Step, p position.Position, reasons []*Step) []*Step {
	for _, move := range proof.MovesOf(p.Placements()) {
		if certificate.OutlineOf(p.Play(move)).Least() >= c.claim.Margin {
			if !slices.Contains(s.Answers, Answer{Move: move}) {
				s.Answers = append(s.Answers, Answer{Move: move})
			}
			return reasons
		}
	}
	s.Answers = append(s.Answers, Answer{Move: position.NoMove})
	return append(reasons, &Step{Prover: p.Own(), Defender: p.Enemy(), Parent: s, Backs: &s.Answers[len(s.Answers)-1]})
}

// Plan implements [Planner].
func (c *cotanak) Plan(w proof.Worker, s *Step) (reasons []*Step, err error) {
	p := c.claim.Position.WithPieces(s.Defender, s.Prover)
	if s.Backs.Move == position.NoMove {
		*s.Backs, err = c.choose(w, p.Swap())
		if err != nil || s.Backs.Step != 0 {
			return nil, err
		}
		p = p.Swap().Play(s.Backs.Move)
	}
	p = withFewestWaits(p)
	s.Prover, s.Defender = p.Enemy(), p.Own()
	defences := proof.MovesOf(distinctMoves(p))
	s.Answers = make([]Answer, 0, len(defences)) // The reasons point into it.
	for _, defence := range defences {
		reasons = c.answer(s, p.Play(defence), reasons)
	}
	return reasons, nil
}

// waits is the empty cells that only the mover can reach.
func waits(p position.Position) position.Bitboard { return p.Empty() &^ certificate.Reach(p.Swap()) }

// distinctMoves is the placements with only one of the waits, which all give the same outline.
func distinctMoves(p position.Position) position.Bitboard {
	alike := p.Placements() & waits(p)
	return p.Placements()&^alike | alike.First().Bit()
}

// withFewestWaits fills a wait of each side's until one has none, which keeps the outline.
func withFewestWaits(p position.Position) position.Position {
	own, enemy := waits(p), waits(p.Swap())
	for ; own != 0 && enemy != 0; own, enemy = own&p.Empty(), enemy&p.Empty() {
		p = p.WithPieces(p.Own()|own.First().Bit(), p.Enemy()|enemy.First().Bit())
	}
	return p
}

// choose finds the prover's move: one that leads to a written step, or else the search's first that keeps the claim.
func (c *cotanak) choose(w proof.Worker, p position.Position) (Answer, error) {
	if p.Over() {
		return Answer{}, c.claim.ErrFalse()
	}
	moves := distinctMoves(p)
	for _, move := range proof.MovesOf(moves) {
		number := c.find(certificate.OutlineOf(p.Play(move)))
		if number != 0 {
			return Answer{Move: move, Step: number}, nil
		}
	}
	var winner position.Move
	found := false
	err := c.claim.Search(w.State(), func() { winner, found = proof.Winner(w, p, w.RootMoves(p, moves), c.claim.Margin) })
	if err == nil && !found {
		err = c.claim.ErrFalse()
	}
	return Answer{Move: winner}, err
}

// find is the number of a written step that is reason enough, or 0.
func (c *cotanak) find(o certificate.Outline) int32 {
	_, number := c.written.Find(keyOf(o), func(known certificate.Step) bool { return o.AtLeast(c.outlineOf(known)) })
	return number
}

func (c *cotanak) outlineOf(s certificate.Step) certificate.Outline {
	return certificate.OutlineOf(c.claim.Position.WithPieces(s.Defender, s.Prover))
}

// Write implements [Planner].
func (c *cotanak) Write(s *Step) (err error) {
	s.Backs.Step, err = c.claim.WriteStep(s)
	step := certificate.Step{Prover: s.Prover, Defender: s.Defender}
	c.written.Add(keyOf(c.outlineOf(step)), step, s.Backs.Step)
	return err
}
