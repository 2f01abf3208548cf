package cli

import (
	"context"
	"fmt"
	"time"

	"example.com/foothold/internal/dev/bench"
	"example.com/foothold/position"
	"example.com/foothold/search"
)

type benchCommand struct {
	Depth *int `placeholder:"N" help:"Search this many plies, in place of each game's usual depth."`
}

func (*benchCommand) Help() string {
	return `The node count is the same on every run and every machine. It changes only when the search or the evaluation does.

Examples:

    foothold bench
    foothold bench --depth 4`
}

func (c *benchCommand) Run(ctx context.Context, s streams) error {
	if c.Depth != nil && *c.Depth < 1 {
		return usagef("--depth must be 1 or more, not %d", *c.Depth)
	}
	var nodes uint64
	var elapsed time.Duration
	err := bench.Run(ctx, valueOr(c.Depth, 0), func(p position.Position, result search.Result) {
		nodes, elapsed = nodes+result.Nodes, elapsed+result.Elapsed
		fmt.Fprintf(s.out, "%-7v %10d  %v\n", p.Game(), result.Nodes, p)
	})
	if err != nil {
		return err
	}
	fmt.Fprintf(s.out, "Nodes searched: %d\nNodes a second: %.0f\n", nodes, float64(nodes)/max(elapsed, time.Microsecond).Seconds())
	return nil
}
