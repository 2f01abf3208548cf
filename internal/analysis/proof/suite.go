package proof

import (
	"context"
	"fmt"
	"io"
	"slices"

	"example.com/foothold/internal/format/epd"
	"example.com/foothold/position"
)

// Checked is the solution of a line of a suite.
type Checked struct {
	Solution
	// Differs is how the suite's answer departs from it.
	Differs string `json:"differs,omitempty"`

	line     int
	finished bool
}

// String is a line of a suite again, which says after a # what is amiss.
func (c Checked) String() string {
	if !c.finished {
		return fmt.Sprintf("%s # line %d is unfinished: %v", c.FEN, c.line, c.Bounds)
	}
	text := fmt.Sprintf("%s ;margin %d", c.FEN, c.Lower)
	if best := c.bestMoves(); len(best) > 0 {
		text += " ;best " + position.JoinMoves(best)
	}
	if c.Differs != "" {
		text += fmt.Sprintf(" # line %d differs: %s", c.line, c.Differs)
	}
	return text
}

// CheckAnswers solves each position of a suite, and counts those whose answers are wrong or were not reached.
func (r *Prover) CheckAnswers(
	ctx context.Context, answers []epd.Answer, each func(Checked),
) (wrong, unfinished int, err error) {
	for _, known := range answers {
		found, err := r.Solve(ctx, known.Position)
		checked := Checked{Solution: found, line: known.Line, finished: err == nil}
		if !checked.finished {
			unfinished++
		} else if checked.Differs = found.differs(known); checked.Differs != "" {
			wrong++
		}
		each(checked)
		if ctx.Err() != nil {
			return wrong, unfinished, fmt.Errorf("the suite is unfinished: %w", context.Cause(ctx))
		}
	}
	return wrong, unfinished, nil
}

// bestMoves is every move that keeps the margin, if all were solved.
func (s Solution) bestMoves() (best []position.Move) {
	for _, m := range s.Moves {
		if m.Lower == s.Lower {
			best = append(best, m.Move)
		}
	}
	return best
}

func (s Solution) differs(known epd.Answer) string {
	best := slices.Sorted(slices.Values(s.bestMoves()))
	switch {
	case known.Margin != nil && *known.Margin != s.Lower:
		return fmt.Sprintf("it has the margin %d", *known.Margin)
	case len(known.Best) == 0 || known.Position.Over():
		return ""
	case !slices.Contains(known.Best, *s.BestMove):
		return fmt.Sprintf("its best moves leave out %v", *s.BestMove)
	case best != nil && !slices.Equal(best, slices.Sorted(slices.Values(known.Best))):
		return "its best moves are " + position.JoinMoves(known.Best)
	}
	return ""
}

// CheckCounts runs a suite of perft counts, and writes a line for each that is wrong.
func CheckCounts(ctx context.Context, out io.Writer, counts []epd.Count) (wrong int, err error) {
	for _, known := range counts {
		count, err := known.Position.Perft(ctx, known.Depth)
		if err != nil {
			return wrong, context.Cause(ctx)
		}
		if count != known.Count {
			wrong++
			fmt.Fprintf(out, "line %d: %v at depth %d counts %d, not %d\n",
				known.Line, known.Position, known.Depth, count, known.Count)
		}
	}
	return wrong, nil
}
