package player

import (
	"context"
	"fmt"
	"os"
	"strconv"
	"strings"

	"example.com/foothold/eval/network"
	"example.com/foothold/internal/player/grammar"
	"example.com/foothold/position"
	"example.com/foothold/protocol"
	"example.com/foothold/search"
	"example.com/foothold/search/solver"
)

const warmUpNodes = 1000

// builtin plays one of Foothold's strategies in this process.
type builtin struct {
	engine *search.Engine
	// ownSeed is set if the player's options fix its seed.
	ownSeed  bool
	warnings []string
}

func newBuiltin(p Player) (*builtin, error) {
	settings := protocol.DefaultSettings()
	settings.Search, _ = grammar.BuiltIn(p.Command)
	strategy := settings.Search.Strategy
	b := &builtin{}
	for _, option := range p.Options {
		if err := settings.Set(option.Name, option.Value); err != nil {
			return nil, err
		}
		owner, owned := optionOwners()[strings.ToLower(option.Name)]
		if owned && owner != strategy.String() {
			warning := fmt.Sprintf("has no use for the option %s, which only %s has", option.Name, owner)
			b.warnings = append(b.warnings, warning)
		}
	}
	if settings.Search.Strategy != strategy {
		return nil, fmt.Errorf("give the player as %v, not as %v with a Strategy option", settings.Search.Strategy, strategy)
	}
	var err error
	b.engine, err = search.New(settings.Search)
	b.ownSeed = settings.Search.Seed != 0
	return b, err
}

// checkWeights warns of weights that the games will not use, since a match to try them would then try nothing.
func (b *builtin) checkWeights(start position.Position) {
	path := b.engine.Options().EvalFile
	if path == "" {
		return
	}
	weights, err := network.LoadAny(path)
	if err == nil && !weights.Covers(start) {
		warning := fmt.Sprintf("has no use for the weights in %s, which are not for this game and size", path)
		b.warnings = append(b.warnings, warning)
	}
}

// optionOwners names the one strategy that has a use for each of some options.
func optionOwners() map[string]string {
	weighted := search.Weighted.String()
	return map[string]string{
		"territory": weighted, "mobility": weighted, "connectivity": weighted, "expansion": weighted,
		"exploration": search.MCTS.String(),
	}
}

// AsProgram is the player as a process: a built-in one is played by this very program, which needs no confining.
func (p Player) AsProgram() (Player, error) {
	options, builtIn := grammar.BuiltIn(p.Command)
	if !builtIn {
		return p, nil
	}
	self, err := os.Executable()
	own := []Option{{"Strategy", options.Strategy.String()}, {"Level", strconv.Itoa(options.Level)}}
	return Player{Command: self, Options: append(own, p.Options...), BareFEN: p.BareFEN}, err
}

// IsForeign reports whether Foothold has no such option, or no such value for it.
func (o Option) IsForeign() bool {
	settings := protocol.DefaultSettings()
	return settings.Set(o.Name, o.Value) != nil
}

// warmUp makes the tables off the clock: a virtual machine can take longer than a move to provide fresh memory.
func (b *builtin) warmUp(ctx context.Context, start position.Position) {
	if b.engine.Options().Strategy == search.Best && b.engine.Options().Level == search.MaxLevel {
		b.engine.Solve(ctx, start, solver.Request{MaxNodes: warmUpNodes})
	}
	b.engine.Search(ctx, start, search.Limits{Depth: 2}, nil)
}

func (b *builtin) newGame(seed uint64) error {
	options := b.engine.Options()
	if !b.ownSeed {
		options.Seed = seed
	}
	if err := b.engine.SetOptions(options); err != nil {
		return &RefereeError{Err: err}
	}
	b.engine.NewGame()
	return nil
}

func (b *builtin) search(ctx context.Context, t *Turn, reply *Reply) error {
	own := t.clock()
	limits := search.Limits{Depth: own.Depth, Nodes: own.Nodes, MoveTime: own.MoveTime}
	if own.hasClock() {
		limits.Clock = &search.Clock{Remaining: t.limits().Time[t.Now.Turn()], Increment: own.Increment, MovesToGo: t.movesToGo()}
	}
	result := b.engine.Search(ctx, t.Now, limits, nil)
	reply.Word, reply.Depth, reply.Nodes = result.Move.String(), result.Depth, int64(result.Nodes)
	if len(result.Lines) > 0 {
		best := result.Lines[0]
		reply.Score, reply.HasScore, reply.PV = best.Score, true, make([]string, len(best.Moves))
		for i, move := range best.Moves {
			reply.PV[i] = move.String()
		}
	}
	return ctx.Err()
}
