package cli

import (
	"cmp"
	"context"
	"errors"
	"strconv"

	"example.com/foothold/internal/analysis/playouts"
	"example.com/foothold/internal/analysis/tree"
	"example.com/foothold/search"
)

// A Monte Carlo tree is read near its root. Each playout that is told takes a few kilobytes.
const readablePlayoutTree, mostTold = 100, 1000

// playoutFlags are those of tree for Monte Carlo search.
type playoutFlags struct {
	Playouts    *int    `group:"Monte Carlo:" placeholder:"1000" help:"The number of playouts, up to 1,000,000. Any flag of this group selects --strategy mcts."`
	Exploration *int    `group:"Monte Carlo:" placeholder:"141" help:"The constant c in hundredths, from 0 to 1000."`
	Seed        *uint64 `group:"Monte Carlo:" placeholder:"1" help:"The same seed gives the same playouts. 0 is fresh chance."`
	Steps       *int    `group:"Monte Carlo:" placeholder:"1" help:"Tell this many of the last playouts step by step, up to 1,000."`
}

func (c *treeCommand) isMonteCarlo() bool {
	strategy, _ := search.ParseStrategy(c.Formula.Strategy)
	return strategy == search.MCTS || c.Formula.Strategy == "" && c.Playouts != playoutFlags{}
}

func (c *treeCommand) showPlayouts(ctx context.Context, s streams) error {
	settings, showing, err := c.playoutSettings()
	if err != nil {
		return err
	}
	p, err := c.Args.position()
	if err != nil {
		return err
	}
	report, err := playouts.Show(ctx, p, settings, showing)
	switch {
	case errors.Is(err, context.Canceled):
		return errors.New("interrupted: fewer playouts end sooner")
	case err != nil:
		return err
	case c.Dot:
		report.WriteDot(s.out)
		return nil
	case c.JSON:
		return report.WriteJSON(s.out)
	}
	return report.WriteText(s.out)
}

func (c *treeCommand) playoutSettings() (playouts.Settings, playouts.Showing, error) {
	// The search has no depth, so the first word is either the plies to draw or a part of the position.
	depth, err := strconv.Atoi(c.Depth)
	if err == nil {
		c.DrawDepth = cmp.Or(c.DrawDepth, &depth)
	} else {
		c.Args.FEN = append([]string{c.Depth}, c.Args.FEN...)
	}
	flags, usual := c.Playouts, playouts.DefaultSettings()
	settings := playouts.Settings{
		Playouts:    *cmp.Or(flags.Playouts, &usual.Playouts),
		Exploration: *cmp.Or(flags.Exploration, &usual.Exploration),
		Seed:        *cmp.Or(flags.Seed, &usual.Seed),
	}
	drawing, err := c.drawing(readablePlayoutTree)
	showing := playouts.Showing{Told: *cmp.Or(flags.Steps, new(1)), Depth: drawing.Depth, Nodes: drawing.Nodes}
	switch {
	case c.method() != tree.Method{} || c.Formula != formulaFlags{Strategy: c.Formula.Strategy}:
		err = usagef("mcts has no formula, order, pruning, deepening or table: leave those flags out")
	case showing.Told < 0 || showing.Told > mostTold:
		err = usagef("--steps must be 0 to %d, not %d", mostTold, showing.Told)
	case settings.Check() != nil:
		err = usageError{settings.Check()}
	}
	return settings, showing, err
}
