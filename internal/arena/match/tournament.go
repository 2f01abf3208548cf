package match

import (
	"context"
	"fmt"
	"iter"
	"strconv"
	"strings"

	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/position"
)

// Tournament says who meets whom: first the Fixed pairings, and then Rounds of a Swiss.
type Tournament struct {
	Fixed  []Pairing
	Rounds int
	// Exempt is how many of the first players stay out of the Swiss.
	Exempt int
	Shard  Shard
}

// Store is where a tournament's games are named and kept: a PGN file, or a class's folder.
// Its methods are called one at a time.
type Store interface {
	// Fixtures lists the games of some pairings. A Swiss's rounds count from 0. The list may be read twice.
	Fixtures(round int, pairings []Pairing) iter.Seq[Fixture]
	Recall(Fixture) Score
	Keep(Outcome) error
}

// Play plays the games that the store lacks, and so a run is resumed by beginning it again.
// An error is the store's, the context's, or the referee's own trouble.
func (m *Match) Play(ctx context.Context, t Tournament, store Store) error {
	defer m.pool.clear()
	err := m.playRound(ctx, store.Fixtures(0, t.Fixed), t.Shard, store)
	table := newSwiss(len(m.config.Players)-t.Exempt, m.config.Seed)
	for round := 0; round < t.Rounds && err == nil; round++ {
		pairings := table.nextRound()
		for i, p := range pairings {
			pairings[i] = Pairing{p[0] + t.Exempt, p[1] + t.Exempt}
		}
		fixtures := store.Fixtures(round, pairings)
		err = m.playRound(ctx, fixtures, t.Shard, store)
		for f := range fixtures {
			table.score(Pairing{f.Players[0] - t.Exempt, f.Players[1] - t.Exempt}, store.Recall(f).HalfPoints)
		}
	}
	return err
}

func (m *Match) playRound(ctx context.Context, fixtures iter.Seq[Fixture], shard Shard, store Store) error {
	lacking := func(yield func(Fixture) bool) {
		for f := range fixtures {
			if shard.Has(f.Pair) && !store.Recall(f).Played && !yield(f) {
				return
			}
		}
	}
	return dispatch(ctx, m, lacking, m.playGame, store.Keep)
}

// Score is how a scheduled game stands.
type Score struct {
	Played bool
	// HalfPoints are 2 for a win and 1 for a draw. If both sides forfeited, neither has any.
	HalfPoints [2]uint8
}

// ScoreOf is that of a game that has ended.
func ScoreOf(g *pgn.Game) Score {
	score := Score{Played: true}
	winner, won := g.Winner()
	if won {
		score.HalfPoints[winner] = 2
	} else if g.Result == position.Draw {
		score.HalfPoints = [2]uint8{1, 1}
	}
	return score
}

// Shard is slice Number, from 1, of Count. The zero value is the whole.
type Shard struct{ Number, Count int }

// Has deals out numbered work in turn, so that shards agree without speaking to each other.
func (s Shard) Has(work uint64) bool { return s.Count == 0 || int(work%uint64(s.Count)) == s.Number-1 }

// UnmarshalText reads I/N.
func (s *Shard) UnmarshalText(text []byte) error {
	first, second, _ := strings.Cut(string(text), "/")
	s.Number, _ = strconv.Atoi(first) // What is no number is 0, and out of range.
	s.Count, _ = strconv.Atoi(second)
	if len(text) > 0 && (s.Number < 1 || s.Number > s.Count) {
		return fmt.Errorf("%.80q is not I/N with I from 1 to N, such as 2/8", text)
	}
	return nil
}
