package match

import (
	"errors"
	"fmt"
	"strings"

	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/position"
)

// OnChange says what a resumed run does about a bot that has changed since its games were recorded.
type OnChange string

// The choices. The zero value stops.
const (
	Stop   OnChange = "stop"
	Replay OnChange = "replay"
	Keep   OnChange = "keep"
)

// history is what a record says of one player.
type history struct {
	// fingerprint is that of its last game.
	fingerprint string
	games       int
	// noStarts is the games that it forfeited by failing to start.
	noStarts int
}

type histories map[string]history

func (h histories) add(g *pgn.Game) {
	for side, name := range g.Players {
		player := h[name]
		player.games++
		player.fingerprint = g.Fingerprint(position.Side(side))
		if failedToStart(g, position.Side(side)) {
			player.noStarts++
		}
		h[name] = player
	}
}

func failedToStart(g *pgn.Game, side position.Side) bool {
	loser, forfeited := g.Forfeited()
	return g.Termination == pgn.NoStart && (g.BothForfeited() || forfeited && loser == side)
}

// nameChanges tells of the bots that have changed, and is an error if the user has not said what to do about them.
func (m *Match) nameChanges() error {
	c := &m.config
	var changes, loose []string
	for _, p := range c.Players {
		past, files := m.histories[p.Name], m.inventory.Players[p.Name]
		switch {
		case files.bot == nil || past.games == 0:
		case past.fingerprint != "" && past.fingerprint != files.sum:
			change := fmt.Sprintf("%s has changed since its %d games in %s were played", p.Name, past.games, c.PGN)
			if len(files.edited) > 0 {
				change += fmt.Sprintf(" (%.200s)", strings.Join(files.edited, ", "))
			}
			changes = append(changes, change)
		case files.bot.Loose:
			loose = append(loose, p.Name)
		}
	}
	if len(loose) > 0 {
		m.notify("only the program and its like are compared for a bot with no folder of its own (%.200s): "+
			"give it one, and a change to any of its files is seen", strings.Join(loose, ", "))
	}
	outcome, chosen := map[OnChange]string{Replay: "they are played again", Keep: "they stand"}[c.OnChange]
	if !chosen && len(changes) > 0 {
		return errors.New(strings.Join(changes, "\n") + "\nAdd --changed replay to play those games again, or --changed keep to let them stand")
	}
	for _, change := range changes {
		m.notify("%s: %s", change, outcome)
	}
	return nil
}

// hasStartedBefore reports whether the record shows that a bot, just as it is now, can start.
func (m *Match) hasStartedBefore(name string) bool {
	past := m.histories[name]
	return past.games > past.noStarts && past.fingerprint == m.inventory.fingerprintOf(name)
}

// outdated reports whether one of a game's players has changed since, or failed to start in it.
func (m *Match) outdated(g *pgn.Game) bool {
	for i, name := range g.Players {
		side, files := position.Side(i), m.inventory.Players[name]
		changed := g.Fingerprint(side) != "" && g.Fingerprint(side) != files.sum
		if files.bot != nil && (changed || failedToStart(g, side)) {
			return true
		}
	}
	return false
}

// chooseReplays says which recorded games are to be played again. In a Swiss, so are all later rounds, whose pairings rest on them.
func (m *Match) chooseReplays() (replayed func(*pgn.Game) bool, err error) {
	c := &m.config
	if c.OnChange != Replay {
		return func(*pgn.Game) bool { return false }, nil
	}
	lastStanding := c.totalGames()
	if c.Format == Swiss {
		perRound := c.totalGames() / c.Rounds
		_, err = readRecord(c.PGN, func(g *pgn.Game) error {
			if m.outdated(g) {
				lastStanding = min(lastStanding, (g.Slot.Number+perRound-1)/perRound*perRound)
			}
			return nil
		})
	}
	return func(g *pgn.Game) bool { return g.Slot.Number > lastStanding || m.outdated(g) }, err
}
