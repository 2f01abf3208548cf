package match

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/foothold/internal/player"
)

// tryPlayers starts every player once, so that a wrong path is a message and not a result.
func (m *Match) tryPlayers(ctx context.Context) error {
	players := m.config.Players
	failures, warnings := make([]*player.Fault, len(players)), make([][]string, len(players))
	places := make([]int, len(players))
	for i := range places {
		places[i] = i
	}
	try := func(ctx context.Context, a *attempt, who int) (_ int, err error) {
		s, err := m.pool.take(ctx, who, a.table)
		if s != nil {
			warnings[who] = s.Warnings()
			m.pool.put(s)
		}
		failures[who], err = a.judge(who, err)
		return who, err
	}
	err := dispatch(ctx, m, slices.Values(places), try, func(int) error { return nil })
	if ctx.Err() != nil {
		return errors.New("interrupted before the first game")
	} else if err != nil {
		return fmt.Errorf("the players cannot be started: %w", err)
	}
	m.voiceWarnings(warnings)
	return m.judgeTrials(failures)
}

// voiceWarnings says each once, however many players it is about.
func (m *Match) voiceWarnings(byPlayer [][]string) {
	about := map[string][]string{}
	for i, warnings := range byPlayer {
		for _, warning := range warnings {
			about[warning] = append(about[warning], m.config.Players[i].Name)
		}
	}
	for _, warning := range slices.Sorted(maps.Keys(about)) {
		if names := slices.Compact(about[warning]); len(names) == 1 {
			m.notify("%s %s", names[0], warning)
		} else {
			m.notify("%s (like %d more) %s", names[0], len(names)-1, warning)
		}
	}
}

// judgeTrials lets a class play on around its broken submissions, unless all of them are.
func (m *Match) judgeTrials(failures []*player.Fault) error {
	classCanPlay := false
	for i, p := range m.config.Players {
		classCanPlay = classCanPlay || p.Row != "" && failures[i] == nil
	}
	var fatal []error
	for i, p := range m.config.Players {
		switch failure := failures[i]; {
		case failure == nil:
			if past := m.histories[p.Name]; past.noStarts > 0 && past.fingerprint != "" && m.config.OnChange != Replay {
				m.notify("%s starts now, but its %d forfeits for failing to start stand: "+
					"--changed replay plays those games again", p.Name, past.noStarts)
			}
		case p.Sandbox != nil && m.hasStartedBefore(p.Name):
			fatal = append(fatal, fmt.Errorf("%s has played, but fails to start in the sandbox: %w", p.Name, failure))
		case p.Row != "" && classCanPlay:
			fmt.Fprintf(&m.logs[i].forfeits, "\n--- It failed to start: %v\n%s", failure, failure.LastWords)
			m.notify("%s (%s) failed to start, and forfeits its games: %s. See %s",
				p.Name, p.Row, failure.Error(), m.logs[i].forfeits.path)
		default:
			details := "\n" + failure.LastWords
			if failure.LastWords == "" {
				details = p.TypoAdvice()
			}
			text := fmt.Sprintf("%s failed to start: %v%s", p.Name, failure, details)
			fatal = append(fatal, errors.New(strings.TrimSpace(text)))
		}
	}
	for i, p := range m.config.Players {
		if p.Sandbox != nil && failures[i] != nil && failures[i].Exited {
			m.notify("if a bot needs files that the sandbox hides, add --share PATH, " +
				"or --no-sandbox if you trust every bot")
			break
		}
	}
	m.pool.broken = failures
	return errors.Join(fatal...)
}
