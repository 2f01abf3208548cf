// Package certify writes certificates, with all the workers of a team. Each game brings a [Planner].
package certify

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"
	"sync"

	"example.com/foothold/position"
	"example.com/foothold/search/certificate"
	"example.com/foothold/search/solver/internal/proof"
)

// Planner finds the steps of one claim. All the workers use it at once.
type Planner interface {
	// Start gives the claim's own position its one answer, and returns the step that this rests on, if there is one.
	Start(w proof.Worker, start *Step) ([]*Step, error)
	// Plan answers a step's defences, and returns the steps that those answers rest on.
	// If a written step will do instead, it only puts that in s.Backs.
	Plan(w proof.Worker, s *Step) ([]*Step, error)
	// Write passes a step whose reasons are written to [Claim.WriteStep], and puts it in s.Backs.
	Write(s *Step) error
}

// Claim is a claim whose proof is being written.
type Claim struct {
	certificate.Claim
	ctx     context.Context
	planner Planner
	// growth is shared by the workers that use the table, and taken whole to make the table larger.
	growth sync.RWMutex
	// mutex keeps the steps' numbers in the order of their lines.
	mutex sync.Mutex
	out   *bufio.Writer
}

// Write writes a proof of each of some claims about one position.
func Write(
	ctx context.Context, out io.Writer, team *proof.Team, claims []certificate.Claim, plan func(*Claim) Planner,
) error {
	team.Table.MakeRoom(0) // A stop may have left it in the middle of its growth.
	buffer, p := bufio.NewWriter(out), claims[0].Position
	if p.Game() == position.Towers {
		fmt.Fprintln(buffer, certificate.Header) // Every release can check these.
	} else {
		fmt.Fprintf(buffer, "%s\ngame %v\n", certificate.Header2, p.Game())
	}
	fmt.Fprintf(buffer, "position %v\n", p)
	for _, claim := range claims {
		fmt.Fprintf(buffer, "claim %s %d\n", strings.ToLower(p.Game().Colour(claim.Side)), claim.Margin)
		claim.Steps = 0
		c := &Claim{Claim: claim, ctx: ctx, out: buffer}
		c.planner = plan(c)
		start, err := c.prove(team.Workers)
		if err != nil {
			return err
		}
		fmt.Fprintf(buffer, "start %s\n", start.appendTo(nil))
	}
	fmt.Fprintln(buffer, "end")
	return buffer.Flush()
}

// prove writes all the steps. The start is planned as a step is, but is not written as one.
func (c *Claim) prove(workers []proof.Worker) (Answer, error) {
	start := &Step{Prover: c.Position.Pieces(c.Side), Defender: c.Position.Pieces(c.Side.Other())}
	reasons, err := c.plan(workers[0], start, c.planner.Start)
	if err != nil {
		return Answer{}, err
	}
	err = share(workers, reasons, c.work)
	return start.Answers[0], err
}

func (c *Claim) plan(w proof.Worker, s *Step, plan func(proof.Worker, *Step) ([]*Step, error)) ([]*Step, error) {
	if c.ctx.Err() != nil {
		return nil, context.Cause(c.ctx)
	}
	c.growth.RLock()
	defer c.growth.RUnlock()
	reasons, err := plan(w, s)
	s.unwritten.Store(int32(len(reasons)))
	return reasons, err
}

// work plans a step. If it waits for no other, it is written, and so is each parent that waited only for it.
func (c *Claim) work(w proof.Worker, s *Step) ([]*Step, error) {
	reasons, err := c.plan(w, s, c.planner.Plan)
	if err != nil || len(reasons) > 0 {
		return reasons, err
	}
	if s.Backs.Step == 0 {
		err = c.planner.Write(s)
	}
	for ; err == nil && !s.FollowsStart() && s.Parent.unwritten.Add(-1) == 0; s = s.Parent {
		err = c.planner.Write(s.Parent)
	}
	return nil, err
}

// Search runs a search of a worker's until it ends without a halt. The table grows in between. It is for a planner.
func (c *Claim) Search(t *proof.Thread, search func()) error {
	for c.ctx.Err() == nil {
		t.Halted = false
		search()
		if !t.Halted {
			return nil
		}
		c.growth.RUnlock()
		c.growth.Lock()
		t.Table.MakeRoom(0)
		c.growth.Unlock()
		c.growth.RLock()
	}
	return context.Cause(c.ctx)
}

// ErrFalse is for a planner that finds a defence with no answer.
func (c *Claim) ErrFalse() error { return fmt.Errorf("the claim of a margin of %d is false", c.Margin) }
