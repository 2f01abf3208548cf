package review

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"example.com/foothold/position"
)

var errContradiction = errors.New("the findings contradict each other")

// Reconcile turns the findings on a game's last positions into verdicts on its last moves. They
// share one score for each position, so that each loss is the step from one to the next.
//
// A proved score stands. The others are reached from it by adding up the losses
// that were estimated, since an estimate tells two moves apart far better than it
// tells a final margin. The first openingPlies moves are no one's, and lose nothing.
func Reconcile(
	start position.Position, moves []position.Move, findings []Finding, openingPlies int,
) ([]Verdict, error) {
	positions, err := positionsOf(start, moves)
	if err != nil {
		return nil, err
	}
	first := len(positions) - len(findings)
	if first < 0 || first > len(moves) {
		return nil, fmt.Errorf("there are %d findings on %d positions", len(findings), len(positions))
	}
	c, err := newCurve(positions[first:], moves[first:], findings)
	if err != nil {
		return nil, err
	}
	if err := c.fit(); err != nil {
		return nil, err
	}
	verdicts := make([]Verdict, len(findings)-1)
	var reply *position.Move
	if !positions[len(moves)].Over() {
		reply = new(findings[len(verdicts)].Rival)
	}
	for i := len(verdicts) - 1; i >= 0; i-- {
		v := c.verdict(i)
		v.Reply, reply = reply, new(v.Best)
		if first+i < openingPlies {
			v = Verdict{
				Move: v.Move, Score: v.Score, Best: v.Move, BestScore: v.Score,
				Exact: c[i+1].exact(), Reply: v.Reply, Opening: true,
			}
		}
		verdicts[i] = v
	}
	return verdicts, nil
}

// point is a position of a game. Its numbers are in tenths of a cell, for the mover.
type point struct {
	move, rival               position.Move
	sure                      bool
	lower, upper, lead, score int
}

func (p point) exact() bool { return p.lower == p.upper }

// curve has a point for each position. The last has no move.
type curve []point

func newCurve(positions []position.Position, moves []position.Move, findings []Finding) (curve, error) {
	c := make(curve, len(findings))
	for i, f := range findings {
		p := positions[i]
		cells := p.Board().Count()
		if min(f.Lower, f.Upper) < -cells || max(f.Lower, f.Upper) > cells || !p.Over() && !p.IsLegal(f.Rival) {
			return nil, fmt.Errorf("a finding is not about the position %v", p)
		}
		lead := max(-2*float64(cells), min(f.Lead, 2*float64(cells)))
		c[i] = point{
			move: position.NoMove, rival: f.Rival, sure: f.Sure,
			lower: 10 * f.Lower, upper: 10 * f.Upper, lead: int(math.Round(10 * lead)),
		}
	}
	// No move is better than its position, and one with no rival is no worse.
	for i, move := range moves {
		c[i].move = move
		if c[i+1].lower < -c[i].upper {
			c[i+1].lower, c[i+1].sure = -c[i].upper, false
		}
		if c[i].rival == move {
			c[i+1].upper = min(c[i+1].upper, -c[i].lower)
		}
	}
	return c, nil
}

func (c curve) loss(i int) int { return c[i].score + c[i+1].score }

// fit scores the points from the last back, and bends what it has so far whenever that breaks a bound.
func (c curve) fit() error {
	for i := len(c) - 1; i >= 0; i-- {
		p := &c[i]
		switch {
		case i == len(c)-1:
			p.score = p.lead
		case p.rival == p.move:
			p.score = -c[i+1].score
		default:
			p.score = -c[i+1].score + max(0, p.lead)
		}
		for p.score < p.lower || p.score > p.upper {
			if p.lower > p.upper || !c[i:].bend(cmp.Compare(p.lower, p.score)) {
				return errContradiction
			}
		}
	}
	return nil
}

// bend adds a step of one tenth, up or down, to the first score. The next ones move with it,
// as far as the move whose loss can best take the change. It reports false if none can.
func (c curve) bend(step int) bool {
	chosen, least := -1, math.MaxInt
	for i, change := 0, step; i < len(c); i, change = i+1, -change {
		if moved := c[i].score + change; i > 0 && (moved < c[i].lower || moved > c[i].upper) {
			break
		}
		if strain := c.strain(i, change); strain < least {
			chosen, least = i, strain
		}
	}
	for i := range chosen + 1 {
		c[i].score, step = c[i].score+step, -step
	}
	return chosen >= 0
}

// strain is how far a change would take a move's loss from its estimate. Making or unmaking a mistake comes last.
func (c curve) strain(i, change int) int {
	const mistake, lastResort = 10 * mistakeLoss, 10_000
	if i == len(c)-1 {
		return 0
	}
	loss, lead := c.loss(i)+change, c[i].lead
	strain := max(loss-lead, lead-loss)
	switch {
	case loss < 0 || c[i].rival == c[i].move:
		return math.MaxInt
	case (loss >= mistake) != (lead >= mistake):
		return lastResort + strain
	}
	return strain
}

func (c curve) verdict(i int) Verdict {
	here, next := c[i], c[i+1]
	// Proofs can fix both scores, and still leave the better move a guess.
	exact := here.exact() && next.exact() && (c.loss(i) == 0 || here.sure)
	v := compare(
		Scored{Move: here.move, Score: float64(-next.score) / 10, Exact: exact},
		Scored{Move: here.rival, Score: float64(here.score) / 10, Exact: exact},
	)
	proved := isMistake(float64(-next.lower)/10, float64(here.lower)/10, true)
	v.Mistake = proved || v.Mistake && here.lead >= 10*mistakeLoss
	return v
}
