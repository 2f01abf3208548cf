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

// Version grows whenever the same [Config] would give other positions, scores or words.
const Version = 2

// The limits of a [Config].
const (
	MaxDepth     = 8
	MaxPositions = 2000
)

// Method is the kind of search that a bot is to have.
type Method string

// AlphaBeta takes in plain minimax too.
const (
	AlphaBeta  Method = "alphabeta"
	MonteCarlo Method = "mcts"
)

// Config says what is asked of every bot.
type Config struct {
	// Start gives the game and the size.
	Start  position.Position
	Method Method
	// Strategy has the formula that [AlphaBeta] must search by. Only [search.Weighted] uses the Weights.
	Strategy search.Strategy
	Weights  eval.Weights
	// Depth is the deepest search asked for.
	Depth int
	// Positions is the most that the search step asks about. The later steps ask about fewer.
	Positions int
	Seed      uint64
	// MoveTime is the time for a move in the deepening and accuracy steps.
	MoveTime time.Duration
	// Skip names steps to leave out.
	Skip  []string
	Marks Marks
}

// DefaultConfig asks for the search of [search.Hard].
func DefaultConfig(start position.Position) Config {
	return Config{
		Start: start, Method: AlphaBeta, Strategy: search.Hard, Weights: eval.DefaultWeights(),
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
	for _, name := range StepNames() {
		if c.Marks[name] > 0 && !c.asks(name) {
			return fmt.Errorf("--marks gives marks for %s, but the steps that run are %s", name,
				strings.Join(c.Steps(), ", "))
		}
	}
	usual := DefaultConfig(c.Start)
	switch {
	case c.Method != AlphaBeta && c.Method != MonteCarlo:
		return fmt.Errorf("there is no method %.40q: use %s or %s", c.Method, AlphaBeta, MonteCarlo)
	case c.Method == MonteCarlo && (c.Strategy != usual.Strategy || c.Depth != usual.Depth):
		return errors.New("a Monte Carlo search has no formula and no depth, so --method mcts takes neither")
	case len(c.Steps()) == 0:
		return errors.New("every step is skipped, so there is nothing to grade")
	case c.OutOf() == 0:
		return errors.New("--marks gives no step any marks")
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

// Key is equal for two configs only if [Exam.Grade] gives the same for both. What the marks are does not count.
func (c Config) Key() string {
	return fmt.Sprintln(Version, c.Start.Game(), c.Start, c.Method, c.options(), c.Depth, c.Positions, c.Seed,
		c.MoveTime, c.Steps(), c.Marks.names(pruningStep))
}

// Steps lists the steps that run, in their order.
func (c Config) Steps() []string {
	return slices.DeleteFunc(c.listed(), func(name string) bool { return slices.Contains(c.Skip, name) })
}

// listed is the steps of a result: those that run, and those that are skipped.
func (c Config) listed() []string {
	if c.Method == MonteCarlo {
		return []string{rulesStep, searchStep, accuracyStep}
	}
	unasked := func(name string) bool { return name == deepeningStep && !c.Marks.names(name) }
	return slices.DeleteFunc(StepNames(), unasked)
}

func (c Config) asks(step string) bool { return slices.Contains(c.Steps(), step) }

// OutOf is the most that a [Result.Weighted] can score.
func (c Config) OutOf() (total float64) {
	for _, step := range c.Steps() {
		total += rounded(c.Marks.of(step))
	}
	return rounded(total)
}

// options tell a bot of the formula, or of the method that has none.
func (c Config) options() []player.Option {
	if c.Method == MonteCarlo {
		return []player.Option{{Name: "Strategy", Value: string(MonteCarlo)}}
	}
	options := []player.Option{{Name: "Strategy", Value: c.Strategy.String()}}
	if c.Strategy != search.Weighted {
		return options
	}
	weight := func(name string, value int) player.Option {
		return player.Option{Name: name, Value: strconv.Itoa(value)}
	}
	w := c.Weights
	return append(options, weight("Territory", w.Territory), weight("Mobility", w.Mobility),
		weight("Connectivity", w.Connectivity), weight("Expansion", w.Expansion))
}
