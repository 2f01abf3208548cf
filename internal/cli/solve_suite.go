package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"example.com/foothold/internal/format/epd"
	"example.com/foothold/position"
)

// checkSuite writes each position with what was proved, as a suite again, and says after a # what is amiss.
func (c *solveCommand) checkSuite(ctx context.Context, r *prover, s streams) error {
	suite, out := suiteFile{c.Suite, c.Args.Board, c.encoding()}, s.out
	entries, err := suite.read(ctx, s, epd.IsAnswer)
	if err != nil {
		return err
	}
	answers, err := epd.Answers(entries)
	if err != nil {
		return fmt.Errorf("%s: %w", suite, err)
	}
	objects := json.NewEncoder(io.Discard)
	if c.JSON {
		objects, out = json.NewEncoder(out), io.Discard
	}
	var wrong, unsolved int
	for _, known := range answers {
		found, err := c.solve(ctx, r, known.Position)
		object := found.json(known.Position)
		if err == nil {
			object.Differs = found.differs(known)
		}
		if err := objects.Encode(object); err != nil {
			return err
		}
		if err != nil {
			unsolved++
			fmt.Fprintf(out, "%v # line %d is unfinished: %s\n", known.Position, known.Line, bounds(found.Result))
			if ctx.Err() != nil {
				return fmt.Errorf("the suite is unfinished: %w", err)
			}
			continue
		}
		fmt.Fprintf(out, "%v ;margin %d", known.Position, found.Lower)
		if best := found.bestMoves(); len(best) > 0 {
			fmt.Fprintf(out, " ;best %s", position.JoinMoves(best))
		}
		if object.Differs != "" {
			wrong++
			fmt.Fprintf(out, " # line %d differs: %s", known.Line, object.Differs)
		}
		fmt.Fprintln(out)
	}
	fmt.Fprintf(out, "# %d of %d solved, %d differ from the suite\n", len(answers)-unsolved, len(answers), wrong)
	if wrong+unsolved > 0 {
		return fmt.Errorf("%s: %d answers differ and %d are unfinished", suite, wrong, unsolved)
	}
	return nil
}

// bestMoves is every move that keeps the margin, if all were solved.
func (s solution) bestMoves() (best []position.Move) {
	for _, r := range s.moves {
		if r.Lower == s.Lower {
			best = append(best, r.Move)
		}
	}
	return best
}

// differs is how a suite's answer departs from the solution, or nothing.
func (s solution) differs(known epd.Answer) string {
	switch best := s.bestMoves(); {
	case known.Margin != nil && *known.Margin != s.Lower:
		return fmt.Sprintf("it has the margin %d", *known.Margin)
	case len(known.Best) == 0 || known.Position.Over():
		return ""
	case !slices.Contains(known.Best, s.Move):
		return fmt.Sprintf("its best moves leave out %v", s.Move)
	case best != nil && !slices.Equal(slices.Sorted(slices.Values(best)), slices.Sorted(slices.Values(known.Best))):
		return "its best moves are " + position.JoinMoves(known.Best)
	}
	return ""
}
