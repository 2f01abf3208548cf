package towers

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"
	"sync"

	"example.com/foothold/position"
	"example.com/foothold/search/certificate"
)

// Certify writes a proof of each of some claims about one position, with all the workers.
func (w *Worker) Certify(ctx context.Context, out io.Writer, claims []certificate.Claim) error {
	buffer := bufio.NewWriter(out)
	fmt.Fprintf(buffer, "%s\nposition %v\n", certificate.Header, claims[0].Position)
	for _, claim := range claims {
		fmt.Fprintf(buffer, "claim %s %d\n", strings.ToLower(position.Towers.Colour(claim.Side)), claim.Margin)
		c := &certifier{ctx: ctx, margin: claim.Margin, steps: &stepWriter{out: buffer, rules: w.rules}}
		start, err := c.start(w, claim.Position, claim.Side)
		if err != nil {
			return err
		}
		fmt.Fprintf(buffer, "start %s\n", start.appendTo(nil))
	}
	fmt.Fprintln(buffer, "end")
	return buffer.Flush()
}

// certifier finds the steps of one claim.
type certifier struct {
	ctx    context.Context
	margin int
	steps  *stepWriter
	// growth is shared by the workers that use the table, and taken whole to make the table larger.
	growth sync.RWMutex
}

func (c *certifier) errFalse() error {
	return fmt.Errorf("the claim of a margin of %d is false", c.margin)
}

// start writes all the steps. The start itself is planned as a step is, with one answer, but is not written as one.
func (c *certifier) start(w *Worker, p position.Position, side position.Side) (answer, error) {
	root := &step{prover: p.Pieces(side), defender: p.Pieces(side.Other())}
	first := answer{move: position.Pass, covers: root.defender}
	if p.Turn() == side {
		var err error
		c.growth.RLock()
		first, err = c.answer(w, root.prover, root.defender, 0)
		c.growth.RUnlock()
		if err != nil {
			return answer{}, err
		}
	}
	root.answers = []answer{first}
	err := share(w.crew.workers, c.reasons(w, root), c.work)
	return root.answers[0], err
}

// work answers a step's defences, and returns the steps that those answers rest on.
func (c *certifier) work(w *Worker, s *step) ([]*step, error) {
	if known, ok := c.steps.find(s.prover, s.defender); ok {
		return nil, c.steps.settle(s, known)
	}
	c.growth.RLock()
	err := c.answerAll(w, s)
	c.growth.RUnlock()
	if err != nil {
		return nil, err
	}
	reasons := c.reasons(w, s)
	if len(reasons) == 0 {
		return nil, c.steps.write(s)
	}
	return reasons, nil
}

// reasons is a new step for each answer that neither a written step nor a rush is enough for.
func (c *certifier) reasons(w *Worker, s *step) (reasons []*step) {
	for i := range s.answers {
		a := &s.answers[i]
		if a.step != 0 {
			continue
		}
		prover := s.prover | a.move.Bit()
		if most, _ := w.rules.most(a.covers, prover); -most < c.margin {
			reasons = append(reasons, &step{prover: prover, defender: a.covers, parent: s, backs: a})
		}
	}
	s.unwritten.Store(int32(len(reasons)))
	return reasons
}

func (c *certifier) answerAll(w *Worker, s *step) error {
	p := w.rules.WithPieces(s.defender, s.prover)
	if p.Placements() == 0 {
		return c.errFalse()
	}
	w.steady = false
	if _, settled := w.expand(&w.frames[0], Node{own: s.defender, enemy: s.prover, beta: 1 - c.margin}, 0); settled {
		return c.errFalse()
	}
	tried := p.Placements()
	if s.parent.parent == nil || (s.prover|s.defender).Count() <= symmetricTowers {
		tried = distinct(p, tried)
	}
	// The search's own order gives the zones that it found, and so the fewest steps.
	ordered := make([]position.Move, 0, maxPlies)
	for left := tried; left != 0; left &^= ordered[len(ordered)-1].Bit() {
		ordered = append(ordered, w.frames[0].Best(left, 0))
	}
	s.unanswered = p.Placements()
	for _, defence := range ordered {
		if !s.unanswered.Has(defence) {
			continue
		}
		a, err := c.answer(w, s.prover, s.defender|defence.Bit(), s.unanswered&^defence.Bit())
		if err != nil {
			return err
		}
		s.answers = append(s.answers, a)
		s.unanswered &^= a.zone
	}
	return nil
}

// answer finds the prover's move. The caller shares the table's growth.
func (c *certifier) answer(w *Worker, prover, defender, wanted bitboard) (answer, error) {
	moves := w.rules.WithPieces(prover, defender).Placements()
	for move := range moves.Cells() {
		if known, ok := c.steps.find(prover|move.Bit(), defender); ok {
			return answer{move, trim(known.defender, move, 1, prover, defender, wanted), known.number, known.defender}, nil
		}
	}
	for c.ctx.Err() == nil {
		w.Halted = false
		result := w.prove(Node{own: prover, enemy: defender, beta: c.margin, wanted: wanted}, 0, 0)
		switch {
		case w.Halted:
			c.growTable(w)
		case result.bound < c.margin:
			return answer{}, c.errFalse()
		case moves == 0:
			return answer{move: position.Pass, zone: result.zone, covers: defender}, nil
		default:
			return answer{move: w.frames[0].winner, zone: result.zone, covers: w.frames[0].afterWinner.zone}, nil
		}
	}
	return answer{}, context.Cause(c.ctx)
}

func (c *certifier) growTable(w *Worker) {
	c.growth.RUnlock()
	c.growth.Lock()
	w.Table.MakeRoom(0)
	c.growth.Unlock()
	c.growth.RLock()
}
