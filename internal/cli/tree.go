package cli

import (
	"context"
	"errors"
	"strconv"

	"example.com/foothold/internal/analysis/tree"
)

// The most nodes that are drawn: for people, and for programs or on request.
const readableTree, largestTree = 2500, 200_000

type treeCommand struct {
	Depth     string       `arg:"" optional:"" help:"The number of plies to search. Monte Carlo search needs none, and takes one as the plies to draw."`
	Args      positionArgs `embed:""`
	Formula   formulaFlags `embed:""`
	NoPruning bool         `group:"Search:" help:"Run plain minimax, which cuts nothing."`
	Order     tree.Order   `group:"Search:" placeholder:"listed" help:"Try the moves as listed, best first or worst first by the formula: listed, best or worst."`
	Deepening bool         `group:"Search:" aliases:"deepen,iterative-deepening" help:"Search to each depth in turn, trying the last best line first."`
	Table     bool         `group:"Search:" help:"Keep a transposition table, and mark its hits."`
	Playouts  playoutFlags `embed:""`
	DrawDepth *int         `group:"Output:" placeholder:"N" help:"Draw only the first N plies. Without it, as many as fit in 2,500 nodes, 100 for mcts, or 200,000 in JSON."`
	JSON      bool         `group:"Output:" xor:"form" name:"json" help:"Print one JSON object in place of the text."`
	Dot       bool         `group:"Output:" xor:"form" help:"Print the tree for Graphviz in place of the text."`
}

func (*treeCommand) Help() string {
	return `It runs alpha-beta as a textbook has it, so its counts can be checked by hand. Values are for the side to move at the root, which maximises. With --strategy mcts it shows Monte Carlo tree search, and needs no depth.

Examples:

    foothold tree 3
    foothold tree 3 startpos moves b6 e1 --order best
    foothold tree 4 --table
    foothold tree --strategy mcts --playouts 100 moves b6 e1
    foothold tree 2 --game towers --mobility 0 --connectivity 5
    foothold tree 3 "r3/4/4/3b r" --dot | dot -Tsvg > tree.svg`
}

func (c *treeCommand) Run(s streams) error {
	ctx, stop := s.interruptible()
	defer stop()
	if c.isMonteCarlo() {
		return c.showPlayouts(ctx, s)
	}
	settings, err := c.settings()
	if err != nil {
		return err
	}
	p, err := c.Args.position()
	if err != nil {
		return err
	}
	drawing, err := c.drawing(readableTree)
	if err != nil {
		return err
	}
	result, err := tree.Search(ctx, p, settings, drawing)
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
	depth, err := strconv.Atoi(c.Depth)
	if err != nil {
		return tree.Settings{}, usagef("<depth> must come first, as a number of plies: foothold tree 3")
	}
	strategy, weights, err := c.Formula.formula()
	if err != nil {
		return tree.Settings{}, err
	}
	if c.Playouts != (playoutFlags{}) {
		return tree.Settings{}, usagef("%v makes no playouts: use --strategy mcts", strategy)
	}
	settings := tree.Settings{Strategy: strategy, Weights: weights, Depth: depth, Method: c.method()}
	if err := settings.Check(); err != nil {
		return settings, usageError{err}
	}
	return settings, nil
}

func (c *treeCommand) method() tree.Method {
	return tree.Method{NoPruning: c.NoPruning, Order: c.Order, Deepening: c.Deepening, Table: c.Table}
}

// drawing keeps within so many nodes, unless more were asked for.
func (c *treeCommand) drawing(readable int) (tree.Drawing, error) {
	switch {
	case c.DrawDepth != nil && *c.DrawDepth < 0:
		return tree.Drawing{}, usagef("--draw-depth must be 0 or more, not %d", *c.DrawDepth)
	case c.DrawDepth != nil:
		return tree.Drawing{Depth: *c.DrawDepth, Nodes: largestTree}, nil
	case c.JSON:
		return tree.Drawing{Depth: tree.MaxDepth, Nodes: largestTree}, nil
	default:
		return tree.Drawing{Depth: tree.MaxDepth, Nodes: readable}, nil
	}
}
