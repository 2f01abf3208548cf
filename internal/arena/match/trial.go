package match

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"example.com/foothold/search"
)

// tryPlayers starts every player once, so that a wrong path is a message and not a result.
func (m *Match) tryPlayers(ctx context.Context) error {
	players := m.config.Players
	failures, doubts := make([]*fault, len(players)), make([][]string, len(players))
	var trials errgroup.Group
	trials.SetLimit(m.config.Concurrency)
	for i, p := range players {
		trials.Go(func() error {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			var s *seat
			if s, failures[i] = m.pool.take(ctx, i); s != nil {
				if b, ok := s.engine.(*bot); ok {
					doubts[i] = b.doubts(p.Options)
				}
				m.pool.put(s)
			}
			return ctx.Err()
		})
	}
	if err := trials.Wait(); err != nil {
		return errors.New("interrupted before the first game")
	}
	m.voiceDoubts(doubts)
	return m.judgeTrials(failures)
}

// voiceDoubts says each once, however many players it is about.
func (m *Match) voiceDoubts(byPlayer [][]string) {
	about := map[string][]string{}
	for i, doubts := range byPlayer {
		for _, doubt := range doubts {
			about[doubt] = append(about[doubt], m.config.Players[i].Name)
		}
	}
	for _, doubt := range slices.Sorted(maps.Keys(about)) {
		if names := slices.Compact(about[doubt]); len(names) == 1 {
			m.notify("%s %s", names[0], doubt)
		} else {
			m.notify("%s (like %d more) %s", names[0], len(names)-1, doubt)
		}
	}
}

// judgeTrials lets a class play on around its broken submissions, unless all of them are.
func (m *Match) judgeTrials(failures []*fault) error {
	classCanPlay := false
	for i, p := range m.config.Players {
		classCanPlay = classCanPlay || p.Row != "" && failures[i] == nil
	}
	var fatal []error
	for i, p := range m.config.Players {
		switch failure := failures[i]; {
		case failure == nil:
		case p.Row != "" && classCanPlay:
			m.logs.players[i].noteFailedStart(failure)
			m.notify("%s (%s) failed to start, and forfeits its games: %s. See %s", p.Name, p.Row, failure.reason, m.logs.players[i].forfeits.path)
		default:
			fatal = append(fatal, errors.New(strings.TrimSpace(
				fmt.Sprintf("%s failed to start: %s%s\n%s", p.Name, failure.reason, strategyAdvice(p, failure), failure.lastWords))))
		}
	}
	m.pool.broken = failures
	return errors.Join(fatal...)
}

// strategyAdvice is for a single word that is no program, and so may be a mistyped strategy.
func strategyAdvice(p Player, failure *fault) string {
	if !p.isBot() || failure.lastWords != "" || strings.ContainsAny(p.Command, ` /\.`) {
		return ""
	}
	var names []string
	for _, strategy := range search.Strategies() {
		names = append(names, strategy.String())
	}
	return "; the built-in strategies are " + strings.Join(names, ", ")
}
