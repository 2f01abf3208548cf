package towers

import (
	"fmt"

	"example.com/foothold/position"
	"example.com/foothold/search/solver/internal/certify"
	"example.com/foothold/search/solver/internal/proof"
)

// planner finds the steps of one claim, from the search's zones.
type planner struct {
	claim *certify.Claim
	// written has the defender's towers of each step, under the prover's.
	written certify.Index[bitboard]
}

// NewPlanner is the planner of a claim about Towers.
func NewPlanner(claim *certify.Claim) certify.Planner { return &planner{claim: claim} }

// Start implements [certify.Planner].
func (c *planner) Start(worker proof.Worker, start *certify.Step) (_ []*certify.Step, err error) {
	w, first := worker.(*Worker), certify.Answer{Move: position.Pass, Covers: start.Defender}
	if c.claim.Position.Turn() == c.claim.Side {
		first, err = c.answer(w, start.Prover, start.Defender, 0)
	}
	start.Answers = []certify.Answer{first}
	return c.reasons(w, start), err
}

// Plan implements [certify.Planner].
func (c *planner) Plan(worker proof.Worker, s *certify.Step) ([]*certify.Step, error) {
	covers, number := c.find(s.Prover, s.Defender)
	if number != 0 {
		s.Backs.Step, s.Backs.Covers = number, covers
		return nil, nil
	}
	w := worker.(*Worker)
	err := c.answerAll(w, s)
	return c.reasons(w, s), err
}

// find is a written step that covers a position, with the defender's towers there.
func (c *planner) find(prover, defender bitboard) (covers bitboard, number int32) {
	return c.written.Find(uint64(prover), func(known bitboard) bool { return defender&^known == 0 })
}

// reasons is a new step for each answer that neither a written step nor a rush is enough for.
func (c *planner) reasons(w *Worker, s *certify.Step) (reasons []*certify.Step) {
	for i := range s.Answers {
		a := &s.Answers[i]
		if a.Step != 0 {
			continue
		}
		prover := s.Prover | a.Move.Bit()
		if most, _ := w.rules.most(a.Covers, prover); -most < c.claim.Margin {
			reasons = append(reasons, &certify.Step{Prover: prover, Defender: a.Covers, Parent: s, Backs: a})
		}
	}
	return reasons
}

func (c *planner) answerAll(w *Worker, s *certify.Step) error {
	p := w.rules.WithPieces(s.Defender, s.Prover)
	if p.Placements() == 0 {
		return c.claim.ErrFalse()
	}
	w.steady = false
	if _, settled := w.expand(&w.frames[0], NodeOf(p, 1-c.claim.Margin), 0); settled {
		return c.claim.ErrFalse()
	}
	tried := p.Placements()
	if s.FollowsStart() || (s.Prover|s.Defender).Count() <= symmetricTowers {
		tried = distinct(p, tried)
	}
	// The search's own order gives the zones that it found, and so the fewest steps.
	ordered := make([]position.Move, 0, maxPlies)
	for left := tried; left != 0; left &^= ordered[len(ordered)-1].Bit() {
		ordered = append(ordered, w.frames[0].Best(left, 0))
	}
	s.Unanswered = p.Placements()
	for _, defence := range ordered {
		if !s.Unanswered.Has(defence) {
			continue
		}
		a, err := c.answer(w, s.Prover, s.Defender|defence.Bit(), s.Unanswered&^defence.Bit())
		if err != nil {
			return err
		}
		s.Answers = append(s.Answers, a)
		s.Unanswered &^= a.Zone
	}
	return nil
}

// answer finds the prover's move.
func (c *planner) answer(w *Worker, prover, defender, wanted bitboard) (certify.Answer, error) {
	moves := w.rules.WithPieces(prover, defender).Placements()
	for move := range moves.Cells() {
		covers, number := c.find(prover|move.Bit(), defender)
		if number != 0 {
			zone := trim(covers, move, 1, prover, defender, wanted)
			return certify.Answer{Move: move, Step: number, Zone: zone, Covers: covers}, nil
		}
	}
	var result outcome
	err := c.claim.Search(&w.Thread, func() {
		result = w.prove(Node{own: prover, enemy: defender, beta: c.claim.Margin, wanted: wanted}, 0, 0)
	})
	switch {
	case err != nil:
		return certify.Answer{}, err
	case result.bound < c.claim.Margin:
		return certify.Answer{}, c.claim.ErrFalse()
	case moves == 0:
		return certify.Answer{Move: position.Pass, Zone: result.zone, Covers: defender}, nil
	}
	return certify.Answer{Move: w.frames[0].winner, Zone: result.zone, Covers: w.frames[0].afterWinner.zone}, nil
}

// Write implements [certify.Planner]. It first adds the images of the answers that the step needs.
func (c *planner) Write(s *certify.Step) error {
	p := c.claim.Position.WithPieces(s.Defender, s.Prover)
	for turn := position.Symmetry(1); s.Unanswered != 0; turn++ {
		for _, a := range s.Answers {
			if keeps(turn, p) && turn.Of(a.Zone, p.Size())&s.Unanswered != 0 {
				image := c.mirror(s.Prover, a, turn)
				s.Answers = append(s.Answers, image)
				s.Unanswered &^= image.Zone
			}
		}
	}
	number, err := c.claim.WriteStep(s)
	c.written.Add(uint64(s.Prover), s.Defender, number)
	s.Backs.Step, s.Backs.Covers = number, s.Defender
	return err
}

// mirror is the image of an answer under a symmetry that keeps the position.
func (c *planner) mirror(prover bitboard, a certify.Answer, turn position.Symmetry) certify.Answer {
	size := c.claim.Position.Size()
	image := certify.Answer{Move: a.Move, Zone: turn.Of(a.Zone, size), Covers: turn.Of(a.Covers, size)}
	if a.Move != position.Pass {
		image.Move = turn.Of(a.Move.Bit(), size).First()
	}
	if a.Step != 0 {
		line := fmt.Appendf(nil, "mirror %d %d\n", a.Step, turn)
		image.Step, _ = c.claim.WriteLine(line) // The step's own line then fails too.
		c.written.Add(uint64(prover|image.Move.Bit()), image.Covers, image.Step)
	}
	return image
}
