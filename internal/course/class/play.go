package class

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"example.com/foothold/internal/arena/match"
	"example.com/foothold/internal/format/pgn"
)

// play is the tournament's games, each taken from the store if it is there. A shard has only its own.
func (w *workshop) play(ctx context.Context, entrants []*entrant) ([]*game, error) {
	if len(entrants) == len(w.Match.Players) {
		return nil, nil
	}
	config := w.matchOf(entrants)
	config.Concurrency = w.cores
	m, err := match.New(config, w.crew)
	if err != nil {
		return nil, err
	}
	l := &ledger{workshop: w, entrants: entrants, met: map[match.Pairing]int{}, byFixture: map[match.Fixture]*game{}}
	err = m.Play(ctx, w.tournament(entrants), l)
	return l.games, err
}

// ledger is the class's folder as a [match.Store].
type ledger struct {
	*workshop
	entrants  []*entrant
	met       map[match.Pairing]int
	games     []*game
	byFixture map[match.Fixture]*game
	advance   func()
}

// storedGame is a game as the store has it.
type storedGame struct {
	PGN       string `json:"pgn"`
	LastWords string `json:"last_words,omitempty"`
}

func (l *ledger) Fixtures(round int, pairings []match.Pairing) iter.Seq[match.Fixture] {
	stage := "playing"
	if len(l.games) > 0 {
		stage = fmt.Sprint("playing round ", round+1)
	}
	games := l.gamesOf(l.entrants, pairings, l.met)
	fixtures := make([]match.Fixture, len(games))
	for i, g := range games {
		if stored := load[storedGame](l.store, gamesKind, g.key); stored != nil {
			_ = g.take(stored) // One that cannot be read is played again.
		}
		fixtures[i], l.byFixture[g.Fixture] = g.Fixture, g
	}
	l.games = append(l.games, games...)
	l.advance = l.begin(stage, countOf(games, func(g *game) bool { return g.record == nil }))
	return slices.Values(fixtures)
}

func (l *ledger) Recall(f match.Fixture) match.Score {
	record := l.byFixture[f].record
	if record == nil {
		return match.Score{}
	}
	return match.ScoreOf(record)
}

func (l *ledger) Keep(o match.Outcome) error {
	g, stored := l.byFixture[o.Fixture], &storedGame{o.Game.PGN(), o.LastWords()}
	if err := l.store.save(context.Background(), gamesKind, g.key, stored); err != nil {
		return err
	}
	l.played[g.key] = true
	l.advance()
	return g.take(stored)
}

// take reads a stored game, and gives its players the names that they have now.
func (g *game) take(stored *storedGame) error {
	for record, err := range pgn.Read(strings.NewReader(stored.PGN), "", pgn.Options{}) {
		if err != nil {
			return err
		}
		record.Players = [2]string{g.entrants[0].public, g.entrants[1].public}
		g.record, g.lastWords = record, stored.LastWords
		return nil
	}
	return pgn.ErrTorn
}
