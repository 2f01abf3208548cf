package grade

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/foothold/eval"
	"example.com/foothold/internal/player"
	"example.com/foothold/position"
	"example.com/foothold/search"
)

// Version grows whenever the same [Config] would give other positions or other scores.
const Version = 1

// The limits of a [Config].
const (
	MaxDepth     = 8
	MaxPositions = 2000
)

// Config says what is asked of every bot.
type Config struct {
	// Start gives the game and the size.
	Start position.Position
	// Strategy has the formula that a bot must search by. Only [search.Weighted] uses the Weights.
	Strategy search.Strategy
	Weights  eval.Weights
	// Depth is the deepest search asked for.
	Depth int
	// Positions is the most that the search step asks about. The later steps ask about fewer.
	Positions int
	Seed      uint64
	// MoveTime is the time for a move in the accuracy step.
	MoveTime time.Duration
	// Skip names steps to leave out.
	Skip []string
}

// DefaultConfig asks for the search of [search.Hard].
func DefaultConfig(start position.Position) Config {
	return Config{
		Start: start, Strategy: search.Hard, Weights: eval.DefaultWeights(),
		Depth: 4, Positions: 240, Seed: 1, MoveTime: 100 * time.Millisecond,
	}
}

// Validate says what is out of range.
func (c Config) Validate() error {
	for _, name := range c.Skip {
		if !slices.Contains(StepNames(), name) {
			return fmt.Errorf("there is no step %.40q to skip: use %s", name, strings.Join(StepNames(), ", "))
		}
	}
	switch {
	case !slices.ContainsFunc(StepNames(), c.asks):
		return errors.New("every step is skipped, so there is nothing to grade")
	case c.Depth < 1 || c.Depth > MaxDepth:
		return fmt.Errorf("a depth of %d is out of range: use 1 to %d", c.Depth, MaxDepth)
	case c.Positions < 1 || c.Positions > MaxPositions:
		return fmt.Errorf("%d positions are out of range: use 1 to %d", c.Positions, MaxPositions)
	case c.MoveTime < time.Millisecond:
		return errors.New("the time for a move must be at least 1ms")
	}
	_, err := c.Strategy.Formula(c.Weights)
	return err
}

// Key is equal for two configs only if they grade alike.
func (c Config) Key() string {
	asked := slices.DeleteFunc(StepNames(), func(name string) bool { return !c.asks(name) })
	return fmt.Sprintln(Version, c.Start.Game(), c.Start, c.options(), c.Depth, c.Positions, c.Seed, c.MoveTime, asked)
}

func (c Config) asks(step string) bool { return !slices.Contains(c.Skip, step) }

// options tell a bot of the formula.
func (c Config) options() []player.Option {
	options := []player.Option{{Name: "Strategy", Value: c.Strategy.String()}}
	if c.Strategy != search.Weighted {
		return options
	}
	weight := func(name string, value int) player.Option {
		return player.Option{Name: name, Value: strconv.Itoa(value)}
	}
	w := c.Weights
	return append(options, weight("Territory", w.Territory), weight("Mobility", w.Mobility), weight("Connectivity", w.Connectivity), weight("Expansion", w.Expansion))
}

// treeCommand draws the correct search of a position.
func (c Config) treeCommand(p position.Position, depth int) string {
	command := fmt.Sprintf("foothold tree %d %q --game %v", depth, p.FEN(), p.Game())
	for _, option := range c.options() {
		command += fmt.Sprintf(" --%s=%s", strings.ToLower(option.Name), option.Value)
	}
	return command
}
