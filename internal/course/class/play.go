package class

import (
	"context"
	"fmt"
	"strings"

	"example.com/foothold/internal/arena/match"
	"example.com/foothold/internal/format/pgn"
)

// storedGame is a game as the store has it.
type storedGame struct {
	PGN       string `json:"pgn"`
	LastWords string `json:"last_words,omitempty"`
}

// playAll is the tournament's games, each taken from the store if it is there. A shard has only its own.
func (r *run) playAll(ctx context.Context, entrants []*entrant, l lane) ([]*game, error) {
	yardsticks, met := len(r.Match.Players), map[[2]int]int{}
	students := len(entrants) - yardsticks
	if students == 0 {
		return nil, nil
	}
	config := r.matchOf(entrants)
	config.Concurrency = l.cores
	m, err := match.New(config, notices(r.notify))
	if err != nil {
		return nil, err
	}
	var games []*game
	for _, g := range r.games(entrants, r.pairings(entrants), met) {
		if r.inShard(g.pair) {
			games = append(games, g)
		}
	}
	if err := r.play(ctx, m, l, "playing", games); err != nil {
		return nil, err
	}
	table := match.NewSwiss(students, r.Match.Seed)
	for round := range r.swissRounds(students) {
		pairings := table.NextRound()
		for i, p := range pairings {
			pairings[i] = [2]int{yardsticks + p[0], yardsticks + p[1]}
		}
		more := r.games(entrants, pairings, met)
		if err := r.play(ctx, m, l, fmt.Sprint("playing round ", round+1), more); err != nil {
			return nil, err
		}
		for _, g := range more {
			table.Score([2]int{g.Players[0] - yardsticks, g.Players[1] - yardsticks}, match.HalfPoints(g.record))
		}
		games = append(games, more...)
	}
	return games, nil
}

// play gives every game its record.
func (r *run) play(ctx context.Context, m *match.Match, l lane, stage string, games []*game) error {
	var todo []*game
	var fixtures []match.Fixture
	for _, g := range games {
		if stored := load[storedGame](r.store, gamesKind, g.key); stored == nil || g.take(stored) != nil {
			todo, fixtures = append(todo, g), append(fixtures, g.Fixture)
		}
	}
	done := 0
	r.progress(l, stage, &done, 0, len(todo))
	return m.Play(ctx, fixtures, func(i int, record *pgn.Game, lastWords string) error {
		stored := &storedGame{record.PGN(), lastWords}
		if err := todo[i].take(stored); err != nil {
			return err
		}
		r.played[todo[i].key] = true
		r.progress(l, stage, &done, 1, len(todo))
		return r.store.save(gamesKind, todo[i].key, stored)
	})
}

// take reads a stored game, and gives its players the names that they have now.
func (g *game) take(stored *storedGame) error {
	for record, err := range pgn.Read(strings.NewReader(stored.PGN), "", pgn.Options{}) {
		if err != nil {
			return err
		}
		record.Players = [2]string{g.entrants[0].public(), g.entrants[1].public()}
		g.record, g.lastWords = record, stored.LastWords
		return nil
	}
	return pgn.ErrTorn
}
