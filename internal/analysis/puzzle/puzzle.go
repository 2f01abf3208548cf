// Package puzzle finds positions in which just one move will do, measures how hard it is to see, and defends them.
// Every margin that it uses is proved.
package puzzle

import (
	"context"
	"errors"

	"example.com/foothold/internal/analysis/solved"
	"example.com/foothold/position"
	"example.com/foothold/search"
	"example.com/foothold/search/solver"
)

// Goal is what the answer achieves, and no other move does.
type Goal string

// Only a player's own mistakes have the goal Best.
const (
	Win  Goal = "win"
	Draw Goal = "draw"
	// Best leaves the result as it is, but every other move loses [clearLead] cells or more.
	Best Goal = "best"
)

const (
	// clearLead is the loss that a review calls a mistake.
	clearLead = 2
	// tableSize is in MiB.
	tableSize = 8
	// mostNodes bounds the proof of a position that a player brings, and stepNodes that of one inside a puzzle.
	mostNodes, stepNodes = 3_000_000, 30_000_000
	// majority is how often a level must play the answer, before it has missed it as often.
	majority = 8
)

// ErrNoPuzzle is a position with no single answer.
var ErrNoPuzzle = errors.New("the position is no puzzle: no one move stands out")

// Puzzle is a position with one answer.
type Puzzle struct {
	Position position.Position
	Answer   position.Move
	Goal     Goal
	// Least is the final margin that the player must keep within reach. Only the answer does.
	Least int
	// Level is the lowest that finds the answer.
	Level int
}

// Setter makes and judges puzzles. It serves one caller at a time, and a new one always gives the same answers.
type Setter struct {
	exact  *solver.Solver
	levels *search.Engine
}

// NewSetter allocates the tables, which Close frees.
func NewSetter() (*Setter, error) {
	options := search.DefaultOptions()
	options.Hash, options.OwnBook = 1, false
	levels, err := search.New(options)
	if err != nil {
		return nil, err
	}
	exact, err := solver.New(tableSize, 1)
	return &Setter{exact, levels}, err
}

// Close frees the tables.
func (s *Setter) Close() {
	s.exact.Close()
	s.levels.Close()
}

// At is the puzzle in a position. The error may be [ErrNoPuzzle] or [solved.ErrTooHard].
func (s *Setter) At(ctx context.Context, p position.Position) (Puzzle, error) {
	if p.Over() {
		return Puzzle{}, ErrNoPuzzle
	}
	labelled, err := solved.Label(ctx, s.exact, p, mostNodes)
	if err != nil {
		return Puzzle{}, err
	}
	found, ok := in(labelled)
	if !ok {
		return Puzzle{}, ErrNoPuzzle
	}
	return s.rated(ctx, found)
}

// in leaves the level unmeasured.
func in(p solved.Position) (found Puzzle, ok bool) {
	if len(p.Moves) < 2 {
		return Puzzle{}, false
	}
	best, second := p.Moves[0], p.Moves[1]
	found = Puzzle{Position: p.Position, Answer: best.Move}
	switch {
	case best.Margin > 0 && second.Margin <= 0:
		found.Goal, found.Least = Win, 1
	case best.Margin == 0 && second.Margin < 0:
		found.Goal, found.Least = Draw, 0
	default:
		found.Goal, found.Least = Best, second.Margin+1
	}
	return found, found.Goal != Best || best.Margin-second.Margin >= clearLead
}

// rated measures the level. Full strength solves such positions, so it needs no trial.
func (s *Setter) rated(ctx context.Context, p Puzzle) (Puzzle, error) {
	for p.Level = search.MinLevel; p.Level < search.MaxLevel; p.Level++ {
		found, err := s.finds(ctx, p)
		if found || err != nil {
			return p, err
		}
	}
	return p, nil
}

// finds asks several times, since a level misjudges moves at random and one try could be luck.
func (s *Setter) finds(ctx context.Context, p Puzzle) (bool, error) {
	options := s.levels.Options()
	// No level's search comes near this. It stands in for a limit of time, which would not repeat.
	limits := search.Limits{Nodes: 1_000_000}
	options.Level, options.Seed = p.Level, uint64(p.Level)
	if err := s.levels.SetOptions(options); err != nil {
		return false, err
	}
	s.levels.NewGame()
	hits, misses := 0, 0
	for hits < majority && misses < majority {
		if s.levels.Search(ctx, p.Position, limits, nil).Move == p.Answer {
			hits++
		} else {
			misses++
		}
	}
	return hits == majority, context.Cause(ctx)
}
