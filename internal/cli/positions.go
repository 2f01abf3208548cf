package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"example.com/foothold/internal/analysis/solved"
	"example.com/foothold/internal/format/safefile"
	"example.com/foothold/search/solver"
)

type positionsCommand struct {
	Count int        `default:"1000" placeholder:"1000" help:"How many positions to write, up to five million."`
	Seed  uint64     `default:"1" help:"The same seed gives the same positions."`
	Board boardFlags `embed:""`

	MinPly   *int `group:"Which positions" placeholder:"N" help:"The fewest placements since the start. Without it, the fewest at which solving is quick."`
	MaxPly   *int `group:"Which positions" placeholder:"N" help:"The most placements since the start."`
	Matters  bool `group:"Which positions" help:"Only those where the choice matters: some move gives away cells."`
	Decisive bool `group:"Which positions" help:"Only those where some move gives away a win or a draw."`
	Level    int  `group:"Which positions" placeholder:"N" help:"Take them from games of this level, 1 to 7. Without it, from random games."`

	Format    *string `group:"Output" enum:"jsonl,suite" placeholder:"NAME" help:"jsonl for JSON Lines, or suite. Without it, only an --out that ends in .epd is a suite."`
	Out       string  `group:"Output" type:"path" default:"-" placeholder:"FILE" help:"Write to this file, in place of stdout."`
	Overwrite bool    `group:"Output" help:"Replace the --out file."`
}

func (positionsCommand) Help() string {
	return `Each position comes with the exact final margin of every move. They are distinct, and spread evenly over the plies, as far as a ply has enough. The exit status is 1 if too few are found.

Examples:

    foothold positions --count 10000 --out train.jsonl
    foothold positions --game towers --level 5 --decisive --count 20
    foothold positions --min-ply 20 --matters --out late.epd`
}

func (c positionsCommand) sample() (solved.Sample, error) {
	start, err := c.Board.start()
	if err != nil {
		return solved.Sample{}, err
	}
	plies := start.Empty().Count()
	first, last := valueOr(c.MinPly, plies-solved.QuickEmpty(start)), valueOr(c.MaxPly, plies-1)
	sample := solved.Sample{Start: start, Seed: c.Seed, Level: c.Level}
	sample.FewestEmpty, sample.MostEmpty = plies-last, plies-first
	switch {
	case c.MinPly == nil && last >= 0 && last < first:
		return sample, usagef("before ply %d this board is slow to solve: give --min-ply to go there", first)
	case c.Decisive:
		sample.Keep = solved.Position.Decisive
	case c.Matters:
		sample.Keep = solved.Position.Matters
	}
	return sample, cmp.Or(within("--min-ply", first, 0, plies-1), within("--max-ply", last, first, plies-1),
		within("--count", c.Count, 1, solved.MostPositions), within("--level", c.Level, 0, solved.MaxLevel))
}

func (c positionsCommand) Run(ctx context.Context, s streams) error {
	sample, err := c.sample()
	if err := cmp.Or(err, checkReplace(c.Out, c.Overwrite)); err != nil {
		return err
	}
	const mebibytes = 32
	exact, err := solver.New(mebibytes, 1)
	if err != nil {
		return err
	}
	defer exact.Close()
	write := solved.Position.WriteJSON
	namedAsSuite := c.Format == nil && strings.EqualFold(filepath.Ext(c.Out), ".epd")
	if namedAsSuite || valueOr(c.Format, "") == "suite" {
		write = solved.Position.WriteEPD
	}
	// What was written before the positions ended is whole, and is kept.
	written, whyShort := 0, errors.New("no more were found on this board and these plies")
	writeAll := func(out io.Writer) error {
		for p, err := range sample.Positions(ctx, exact) {
			if err != nil {
				whyShort = err
				break
			}
			written++
			s.Progress(written, c.Count, "solving")
			if err := write(p, out); err != nil || written == c.Count {
				return err
			}
		}
		return nil
	}
	if c.Out == standardStream {
		err = writeAll(s.out)
	} else {
		err = safefile.Write(c.Out, writeAll)
	}
	if err == nil && written < c.Count {
		return fmt.Errorf("only %d of %d positions were written: %w", written, c.Count, whyShort)
	}
	return err
}
