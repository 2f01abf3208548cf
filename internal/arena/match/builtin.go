package match

import (
	"context"
	"fmt"
	"time"

	"example.com/foothold/position"
	"example.com/foothold/protocol"
	"example.com/foothold/search"
	"example.com/foothold/search/solver"
)

const warmUpNodes = 1000

// builtin plays one of Foothold's strategies in the referee's own process.
type builtin struct {
	engine *search.Engine
	// ownSeed is set if the player's options fix its seed.
	ownSeed bool
}

func newBuiltin(strategy search.Strategy, options []Option) (*builtin, error) {
	settings := protocol.DefaultSettings()
	settings.Search.Strategy = strategy
	for _, option := range options {
		if err := settings.Set(option.Name, option.Value); err != nil {
			return nil, err
		}
	}
	if settings.Search.Strategy != strategy {
		return nil, fmt.Errorf("give the player as %v, not as %v with a Strategy option", settings.Search.Strategy, strategy)
	}
	engine, err := search.New(settings.Search)
	return &builtin{engine, settings.Search.Seed != 0}, err
}

// isForeign reports whether Foothold has no such option, or no such value for it.
func isForeign(option Option) bool {
	settings := protocol.DefaultSettings()
	return settings.Set(option.Name, option.Value) != nil
}

// warmUp makes the tables off the clock: a virtual machine can take longer than a move to provide fresh memory.
func (b *builtin) warmUp(ctx context.Context, start position.Position) {
	if b.engine.Options().Strategy == search.Best && b.engine.Options().Level == search.MaxLevel {
		b.engine.Solve(ctx, start, solver.Request{MaxNodes: warmUpNodes})
	}
	b.engine.Search(ctx, start, search.Limits{Depth: 2}, nil)
}

func (b *builtin) newGame(_ context.Context, seed uint64) error {
	options := b.engine.Options()
	if !b.ownSeed {
		options.Seed = seed
	}
	if err := b.engine.SetOptions(options); err != nil {
		return err
	}
	b.engine.NewGame()
	return nil
}

func (b *builtin) move(ctx context.Context, t turn) (string, error) {
	limits := search.Limits{Depth: t.limits.Depth, Nodes: t.limits.Nodes, MoveTime: t.limits.MoveTime}
	if side := t.now.Turn(); t.limits.Time[side] > 0 {
		limits.Clock = &search.Clock{Remaining: t.limits.Time[side], Increment: t.limits.Increment[side]}
	}
	return b.engine.Search(ctx, t.now, limits, nil).Move.String(), ctx.Err()
}

func (b *builtin) close(time.Duration) { b.engine.Close() }

func (b *builtin) lastWords() string { return "" }
