package stats

import (
	"errors"
	"fmt"
	"iter"
	"strings"

	"example.com/foothold/internal/board/play"
	"example.com/foothold/internal/format/pgn"
)

// Store is where the games are kept: a [File], or in a browser a [Text].
type Store interface {
	// Path is empty if there is no file.
	Path() string
	Records() iter.Seq2[*pgn.Game, error]
	Append(*pgn.Game) error
}

// Text is a [Store] in memory.
type Text struct{ PGN string }

// Path implements [Store].
func (*Text) Path() string { return "" }

// Records implements [Store].
func (t *Text) Records() iter.Seq2[*pgn.Game, error] {
	return pgn.Read(strings.NewReader(t.PGN), "", pgn.Options{})
}

// Append implements [Store].
func (t *Text) Append(r *pgn.Game) error {
	t.PGN += r.PGN()
	return nil
}

// Counts is nil for a game that belongs in the statistics, and otherwise says why it does not.
func Counts(g *play.Game) error {
	side, ok := g.HumanSide()
	if !ok || g.Players[side.Other()].IsBot() {
		return errors.New("the game is not between a person and the computer")
	}
	resigned := g.Resigned() && g.Mover() == play.Human
	playedOut := g.Position().Over() && len(g.Moves()) > 0
	if !playedOut && !resigned {
		return errors.New("the game is not played to its end")
	}
	return nil
}

// Find is a game as it is counted, or nil if no record of it can be read.
func Find(store Store, g *play.Game) *play.Game {
	for r, err := range store.Records() {
		if err != nil {
			continue
		}
		if kept, err := play.FromRecord(r); err == nil && Counts(kept) == nil && kept.Identity() == g.Identity() {
			return kept
		}
	}
	return nil
}

// Summarise sums up a store, and passes each game that it counts to counted, if that is not nil.
// A bad record costs only itself. A game that was saved again is counted by its first ending.
func Summarise(store Store, counted func(*play.Game, *pgn.Game)) (*Summary, error) {
	s := &Summary{File: store.Path(), Unreadable: []string{}, Boards: []*Board{}}
	seen := map[string]bool{}
	number := 0
	for r, err := range store.Records() {
		number++
		if errors.As(err, new(*pgn.Error)) {
			s.skip(err)
			continue
		} else if err != nil {
			return nil, fmt.Errorf("cannot read the statistics: %w", err)
		}
		g, err := play.FromRecord(r)
		if err == nil {
			err = Counts(g)
		}
		if err != nil {
			s.skip(fmt.Errorf("%s, game %d: %w", s.File, number, err))
		} else if id := g.Identity(); id == "" || !seen[id] {
			seen[id] = true
			s.add(g)
			if counted != nil {
				counted(g, r)
			}
		}
	}
	s.finish()
	return s, nil
}
