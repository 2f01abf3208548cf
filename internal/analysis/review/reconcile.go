package review

import (
	"errors"
	"fmt"
	"math"

	"example.com/foothold/position"
)

var errContradiction = errors.New("the findings contradict each other")

// Reconcile turns the findings on a game's first moves into verdicts that share
// one score for each position, so that each loss is the step from one to the next.
//
// A proved score stands. The others are reached from it by adding up the losses
// that were estimated, since an estimate tells two moves apart far better than it
// tells a final margin. The first openingPlies moves are no one's, and lose nothing.
func Reconcile(start position.Position, findings []Finding, openingPlies int) ([]Verdict, error) {
	c, err := newCurve(start, findings)
	if err != nil {
		return nil, err
	}
	if err := c.fill(); err != nil {
		return nil, err
	}
	verdicts := make([]Verdict, len(findings))
	for i := len(findings) - 1; i >= 0; i-- {
		f := findings[i]
		best, played := c.scoreFor(i, i), c.scoreFor(i, i+1)
		// Proofs next door can fix both scores, and still leave the better move a guess.
		exact := c.proved[i] && c.proved[i+1] && (best == played || f.BestScore != nil)
		reply := f.Reply
		if i+1 < len(findings) {
			reply = new(verdicts[i+1].Best)
		}
		verdicts[i] = compare(Scored{Move: f.Move, Score: played, Exact: exact}, Scored{Move: f.Rival, Score: best, Exact: exact})
		verdicts[i].Reply = reply
	}
	for i := range min(openingPlies, len(verdicts)) {
		v := verdicts[i]
		verdicts[i] = Verdict{Move: v.Move, Score: v.Score, Best: v.Move, BestScore: v.Score, Exact: c.proved[i+1], Reply: v.Reply, Opening: true}
	}
	return verdicts, nil
}

// curve is a game's scores, in tenths of a cell for Red. Move i leads from position i to position i+1.
type curve struct {
	findings []Finding
	// signs is 1 for a move of Red's, and -1 for the other side's.
	signs, losses []int
	scores        []int
	proved        []bool
	// limit is the score of holding the whole board.
	limit int
}

func newCurve(p position.Position, findings []Finding) (*curve, error) {
	positions := len(findings) + 1
	c := &curve{findings: findings, scores: make([]int, positions), proved: make([]bool, positions), limit: 10 * p.Board().Count()}
	for i, f := range findings {
		if !p.IsLegal(f.Move) || !p.IsLegal(f.Rival) {
			return nil, fmt.Errorf("finding %d is not about the position %v", i+1, p)
		}
		c.signs, c.losses = append(c.signs, 1-2*int(p.Turn())), append(c.losses, 0)
		if f.Rival != f.Move {
			c.losses[i] = max(0, c.inTenths(f.Lead))
		}
		for offset, score := range []*int{f.BestScore, f.Score} {
			if score != nil {
				c.scores[i+offset], c.proved[i+offset] = c.signs[i]*c.inTenths(float64(*score)), true
			}
		}
		p = p.Play(f.Move)
	}
	// A move with no rival loses nothing, so a proof on one side of it holds on the other.
	carry := func(move, from, to int) {
		if findings[move].Rival == findings[move].Move && c.proved[from] && !c.proved[to] {
			c.scores[to], c.proved[to] = c.scores[from], true
		}
	}
	for i := range findings {
		carry(i, i, i+1)
	}
	for i := len(findings) - 1; i >= 0; i-- {
		carry(i, i+1, i)
	}
	return c, nil
}

func (c *curve) inTenths(cells float64) int {
	return int(math.Round(max(-2*float64(c.limit), min(10*cells, 2*float64(c.limit)))))
}

// scoreFor is a position's score, in cells, for the side that makes a move.
func (c *curve) scoreFor(move, at int) float64 {
	return float64(c.signs[move]*max(-c.limit, min(c.scores[at], c.limit))) / 10
}

// fill gives a score to each position that has no proof.
func (c *curve) fill() error {
	first, latest := -1, -1
	for i, proved := range c.proved {
		if !proved {
			continue
		}
		if first < 0 {
			first = i
		} else if err := c.balance(latest, i); err != nil {
			return err
		}
		latest = i
	}
	for i := max(0, first); i < len(c.findings); i++ {
		c.scores[i+1] = c.scores[i] - c.signs[i]*c.losses[i]
	}
	for i := first - 1; i >= 0; i-- {
		c.scores[i] = c.scores[i+1] + c.signs[i]*c.losses[i]
	}
	if first < 0 && len(c.findings) > 0 {
		c.centre()
	}
	return nil
}

// balance makes the losses between two proved positions add up to their difference.
// The side that did better than estimated is forgiven first. What remains is
// charged to the other side's move whose rival looked best.
func (c *curve) balance(from, to int) error {
	surplus := c.scores[to] - c.scores[from]
	for i := from; i < to; i++ {
		surplus += c.signs[i] * c.losses[i]
	}
	gainer, suspect := 1, -1
	if surplus < 0 {
		gainer, surplus = -1, -surplus
	}
	for i := from; i < to; i++ {
		switch f := c.findings[i]; {
		case c.signs[i] == gainer:
			forgiven := min(surplus, c.losses[i])
			c.losses[i], surplus = c.losses[i]-forgiven, surplus-forgiven
		case f.Rival != f.Move && (suspect < 0 || f.Lead > c.findings[suspect].Lead):
			suspect = i
		}
	}
	if surplus == 0 {
		return nil
	}
	if suspect < 0 {
		return errContradiction
	}
	c.losses[suspect] += surplus
	return nil
}

// centre moves a curve with no proof in it to where it is nearest the estimates.
func (c *curve) centre() {
	shift := 0
	for i, f := range c.findings {
		shift += c.signs[i]*c.inTenths(f.Estimate) - c.scores[i]
	}
	for i := range c.scores {
		c.scores[i] += shift / len(c.findings)
	}
}
