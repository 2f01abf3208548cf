package cli

import (
	"context"
	"fmt"
	"slices"
	"time"

	"example.com/foothold/internal/analysis/proof"
	"example.com/foothold/internal/format/epd"
	"example.com/foothold/position"
)

type perftCommand struct {
	Depth  *int         `arg:"" optional:"" help:"The number of plies. With --suite, the deepest count to check."`
	Args   positionArgs `embed:""`
	Divide bool         `xor:"mode" help:"Show each move's share of the count."`
	Suite  string       `xor:"mode" type:"path" placeholder:"FILE" help:"Check the counts in an .epd file (- for stdin), whose lines are like: FEN ;D1 2 ;D2 4"`
	encodingFlag
}

func (*perftCommand) Help() string {
	return `A pass is a ply, and a game that ends sooner counts nothing. The count goes to stdout and the time to stderr.

Examples:

    foothold perft 10
    foothold perft 4 --game towers --divide
    foothold perft 6 "r3/4/4/3b r" moves b4
    foothold perft --suite testdata/vectors/towers-perft.epd`
}

func (c *perftCommand) Run(ctx context.Context, s streams) error {
	switch {
	case c.Depth != nil && *c.Depth < 0:
		return usagef("the depth must be 0 or more, not %d", *c.Depth)
	case c.Suite != "":
		return c.checkSuite(ctx, s)
	case c.Depth == nil:
		return usagef("perft needs a depth or --suite, as in: foothold perft 8")
	}
	p, err := c.Args.position()
	if err != nil {
		return err
	}
	began := time.Now()
	total, err := p.Divide(ctx, *c.Depth, func(move position.Move, count uint64) {
		if c.Divide {
			fmt.Fprintf(s.out, "%v: %d\n", move, count)
		}
	})
	if err != nil {
		return context.Cause(ctx)
	}
	fmt.Fprintf(s.out, "Nodes searched: %d\n", total)
	fmt.Fprintf(s.err, "Time: %.3f s\n", time.Since(began).Seconds())
	return nil
}

func (c *perftCommand) checkSuite(ctx context.Context, s streams) error {
	counts, err := readSuite(ctx, s, suiteFile{c.Suite, c.Args, c.encoding()}, epd.IsCount, epd.Counts)
	if err != nil {
		return err
	}
	counts = slices.DeleteFunc(counts, func(known epd.Count) bool { return c.Depth != nil && known.Depth > *c.Depth })
	if len(counts) == 0 {
		return fmt.Errorf("%s has no counts to check: they are written like ;D1 2 ;D2 4", nameOf(c.Suite))
	}
	wrong, err := proof.CheckCounts(ctx, s.out, counts)
	if err != nil {
		return err
	}
	fmt.Fprintf(s.out, "%d of %d counts are right\n", len(counts)-wrong, len(counts))
	if wrong > 0 {
		return fmt.Errorf("%s has counts that differ", nameOf(c.Suite))
	}
	return nil
}
