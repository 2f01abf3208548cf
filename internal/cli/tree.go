package cli

import (
	"context"
	"errors"

	"example.com/foothold/internal/analysis/tree"
)

// The most nodes that are drawn: for people, and for programs or on request.
const readableTree, largestTree = 2500, 200_000

type treeCommand struct {
	Depth     int          `arg:"" help:"The number of plies to search."`
	Args      positionArgs `embed:""`
	Formula   formulaFlags `embed:""`
	NoPruning bool         `group:"Search:" help:"Run plain minimax, which cuts nothing."`
	Order     tree.Order   `group:"Search:" placeholder:"listed" help:"Try the moves as listed, best first or worst first by the formula: listed, best or worst."`
	Deepening bool         `group:"Search:" aliases:"deepen,iterative-deepening" help:"Search to each depth in turn, trying the last best line first."`
	DrawDepth *int         `group:"Output:" placeholder:"N" help:"Draw only the first N plies. Without it, as many as fit in 2,500 nodes, or 200,000 in JSON."`
	JSON      bool         `group:"Output:" xor:"form" name:"json" help:"Print one JSON object in place of the text."`
	Dot       bool         `group:"Output:" xor:"form" help:"Print the tree for Graphviz in place of the text."`
}

func (*treeCommand) Help() string {
	return `It runs alpha-beta as a textbook has it, so its counts can be checked by hand. Values are for the side to move at the root, which maximises.

Examples:

    foothold tree 3
    foothold tree 3 startpos moves b6 e1 --order best
    foothold tree 2 --game towers --mobility 0 --connectivity 5
    foothold tree 3 "r3/4/4/3b r" --dot | dot -Tsvg > tree.svg`
}

func (c *treeCommand) Run(s streams) error {
	p, err := c.Args.position()
	if err != nil {
		return err
	}
	settings, err := c.settings()
	if err != nil {
		return err
	}
	ctx, stop := s.interruptible()
	defer stop()
	result, err := tree.Search(ctx, p, settings, c.drawing())
	report := tree.Report{Position: p, Settings: settings, Result: result}
	switch {
	case err != nil:
	case c.Dot:
		report.WriteDot(s.out)
	case c.JSON:
		err = report.WriteJSON(ctx, s.out)
	default:
		err = report.WriteText(ctx, s.out)
	}
	if errors.Is(err, context.Canceled) {
		return errors.New("interrupted: a smaller depth ends sooner")
	}
	return err
}

func (c *treeCommand) settings() (tree.Settings, error) {
	strategy, weights, err := c.Formula.formula()
	if err != nil {
		return tree.Settings{}, err
	}
	if c.DrawDepth != nil && *c.DrawDepth < 0 {
		return tree.Settings{}, usagef("--draw-depth must be 0 or more, not %d", *c.DrawDepth)
	}
	method := tree.Method{NoPruning: c.NoPruning, Order: c.Order, Deepening: c.Deepening}
	settings := tree.Settings{Strategy: strategy, Weights: weights, Depth: c.Depth, Method: method}
	if err := settings.Check(); err != nil {
		return settings, usageError{err}
	}
	return settings, nil
}

func (c *treeCommand) drawing() tree.Drawing {
	switch {
	case c.DrawDepth != nil:
		return tree.Drawing{Depth: *c.DrawDepth, Nodes: largestTree}
	case c.JSON:
		return tree.Drawing{Depth: c.Depth, Nodes: largestTree}
	default:
		return tree.Drawing{Depth: c.Depth, Nodes: readableTree}
	}
}
