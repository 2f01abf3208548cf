// Package playouts runs the mcts strategy in order to show it: its tree, the steps of a
// playout, and how the root's visits grow. docs/students/tree.md is the reference.
package playouts

import (
	"context"
	"fmt"
	"slices"

	"example.com/foothold/position"
	"example.com/foothold/search"
	"example.com/foothold/search/mcts"
)

// MaxPlayouts keeps the tree, which is held whole, within a few hundred megabytes.
const MaxPlayouts = 1_000_000

// Settings say which search to run. Exploration and Seed are the engine's options, and give the engine's search.
type Settings struct {
	Playouts    int    `json:"playouts"`
	Exploration int    `json:"exploration"`
	Seed        uint64 `json:"seed"`
}

// DefaultSettings have a seed, so that a search can be shown again.
func DefaultSettings() Settings {
	return Settings{Playouts: search.UsualPlayouts, Exploration: search.DefaultOptions().Exploration, Seed: 1}
}

// Check refuses settings that cannot be searched.
func (s Settings) Check() error {
	if s.Playouts < 1 || s.Playouts > MaxPlayouts {
		return fmt.Errorf("%d playouts is out of range: use 1 to %d", s.Playouts, MaxPlayouts)
	}
	_, err := search.New(s.options())
	return err
}

func (s Settings) options() search.Options {
	options := search.DefaultOptions()
	options.Exploration, options.Seed = s.Exploration, s.Seed
	return options
}

// Search is a search that is run a playout at a time.
type Search struct {
	start    position.Position
	settings Settings
	c        float64
	tree     *mcts.Tree
	// steps counts those of all the playouts so far, and earlierSteps those before the latest.
	steps, earlierSteps int
	growth              []Moment
}

// Moment is how the root's visits stood after so many playouts. They are in the order of [position.Position.Moves].
type Moment struct {
	Playouts int     `json:"playouts"`
	Visits   []int64 `json:"visits"`
	// Move would have been played then.
	Move position.Move `json:"move"`
}

// New begins a search. One of a finished game has no playouts to make.
func New(p position.Position, settings Settings) (*Search, error) {
	if err := settings.Check(); err != nil {
		return nil, err
	}
	options := settings.options()
	tree := mcts.New(p, options.C(), options.Random(), make([]mcts.Node, mcts.LeastRoom))
	return &Search{start: p, settings: settings, c: options.C(), tree: tree, growth: []Moment{}}, nil
}

// Run makes the playouts that remain. If after is not nil, it is called after each, and may return false to stop.
func (s *Search) Run(ctx context.Context, after func() bool) error {
	if s.start.Over() {
		return nil
	}
	for s.Playouts() < s.settings.Playouts && ctx.Err() == nil {
		s.tree.Grow()
		s.tree.Playout()
		s.earlierSteps = s.steps
		s.steps += stepsOf(len(s.selected()) - 1)
		if isRound(s.Playouts()) || s.Playouts() == s.settings.Playouts {
			s.growth = append(s.growth, s.moment())
		}
		if after != nil && !after() {
			break
		}
	}
	return ctx.Err()
}

// isRound is true of 1 to 19, and then of 20, 25, 30 … 95, 100, 110 … 190, 200, 250 and so on.
func isRound(n int) bool {
	for n >= 100 && n%10 == 0 {
		n /= 10
	}
	return n < 20 || n < 100 && n%5 == 0
}

func (s *Search) moment() Moment {
	moves := s.start.Moves()
	m := Moment{Playouts: s.Playouts(), Visits: make([]int64, len(moves)), Move: s.Line()[0]}
	for _, child := range s.tree.Children(s.tree.Root()) {
		m.Visits[slices.Index(moves, child.Move())] = child.Visits()
	}
	return m
}

// Moves is the root's.
func (s *Search) Moves() []position.Move { return append([]position.Move{}, s.start.Moves()...) }

// Playouts is how many have been made.
func (s *Search) Playouts() int { return int(s.tree.Root().Visits()) }

// Steps is how many steps they took: see [Playout].
func (s *Search) Steps() int { return s.steps }

// Growth is the root's visits at each round number of playouts, and at the last.
func (s *Search) Growth() []Moment { return s.growth }

// Line is the move to play, and then the most visited reply for as far as the tree goes.
func (s *Search) Line() []position.Move { return s.tree.Line(s.tree.Root())[1:] }
