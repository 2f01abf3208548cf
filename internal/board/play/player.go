// Package play is a game between people and the computer, as both the page and the terminal play it.
package play

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"example.com/foothold/eval"
	"example.com/foothold/internal/player/grammar"
	"example.com/foothold/position"
	"example.com/foothold/search"
)

// Player is a person, a level, a classic strategy or a bot. The zero value is a person.
type Player struct {
	strategy search.Strategy
	level    int
	weights  eval.Weights
	// exploration is that of [search.MCTS].
	exploration int
	// depth and nodes are its own limits, or 0.
	depth, nodes int
	// bot is a name, never a command.
	bot string
}

// Human is the person at the board.
var Human Player

const (
	humanName = "human"
	botPrefix = "bot:"
)

// AtLevel is Foothold's own play at a level, which is brought into range.
func AtLevel(level int) Player {
	return Player{strategy: search.Best, level: max(search.MinLevel, min(level, search.MaxLevel)), weights: eval.DefaultWeights()}
}

func classic(strategy search.Strategy) Player {
	p := Player{strategy: strategy, level: search.MaxLevel, weights: eval.DefaultWeights()}
	if strategy == search.MCTS {
		p.exploration = search.DefaultOptions().Exploration
	}
	return p
}

// Bot is the one of the [Bots] that has a name.
func Bot(name string) Player { return Player{bot: name} }

// IsBot reports whether the player is one of the [Bots].
func (p Player) IsBot() bool { return p.bot != "" }

// BotName is empty for a player that is no bot.
func (p Player) BotName() string { return p.bot }

// Compare puts the levels in order, and then the classic strategies.
func (p Player) Compare(other Player) int {
	return cmp.Or(cmp.Compare(p.strategy, other.strategy), p.level-other.level, strings.Compare(p.String(), other.String()))
}

// Levels lists every level, the weakest first.
func Levels() (levels []Player) {
	for level := search.MinLevel; level <= search.MaxLevel; level++ {
		levels = append(levels, AtLevel(level))
	}
	return levels
}

// Classics lists every strategy that is not played by level.
func Classics() (classics []Player) {
	for _, strategy := range search.Strategies() {
		if strategy != search.Best {
			classics = append(classics, classic(strategy))
		}
	}
	return classics
}

// ErrUnknownPlayer is a name that [Named] does not know.
var ErrUnknownPlayer = errors.New("unknown player")

// Named is the player that [Player.String] or a person has named: "human", "bot:NAME", or one that is built in.
func Named(name string) (Player, error) {
	if bot, ok := strings.CutPrefix(name, botPrefix); ok && bot != "" {
		return Bot(bot), nil
	}
	if strings.EqualFold(strings.TrimSpace(name), humanName) {
		return Human, nil
	}
	word, settings, err := grammar.Parse(name)
	options, builtIn := grammar.BuiltIn(word)
	if !builtIn {
		err = fmt.Errorf("use %s or %s", grammar.BuiltIns(), humanName)
	}
	p := classic(options.Strategy)
	p.level = options.Level
	for _, setting := range settings {
		err = cmp.Or(err, p.set(setting))
	}
	if err != nil {
		return Human, fmt.Errorf("%w %.80q: %w", ErrUnknownPlayer, name, err)
	}
	return p, nil
}

// nearestLevels places each classic strategy on the ladders of docs/engine-authors/strength.md.
var nearestLevels = map[search.Strategy]struct{ cotanak, towers int }{
	search.Easy: {1, 1}, search.Medium: {1, 1}, search.Hard: {6, 6}, search.Weighted: {6, 6},
	search.Grabber: {5, 5}, search.Limiter: {4, 5}, search.Maximalist: {4, 5}, search.Globalist: {4, 4}, search.Classic: {5, 5},
}

// NearestLevel is the level about as strong as a computer player, or 0 if its strength has not been measured.
func (p Player) NearestLevel(game position.Game) (level int) {
	if p == AtLevel(p.level) {
		return p.level
	}
	if p != classic(p.strategy) {
		return 0
	}
	switch game {
	case position.Cotanak:
		level = nearestLevels[p.strategy].cotanak
	case position.Towers:
		level = nearestLevels[p.strategy].towers
	}
	return level
}

// String is the player's name in records and on the command line.
func (p Player) String() string {
	if p == Human {
		return humanName
	}
	if p.IsBot() {
		return botPrefix + p.bot
	}
	if p.strategy == search.Best {
		return grammar.Level(p.level) + p.changesFrom(AtLevel(p.level))
	}
	return p.strategy.String() + p.changesFrom(classic(p.strategy))
}

// MarshalText implements [encoding.TextMarshaler].
func (p Player) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler] with [Named].
func (p *Player) UnmarshalText(text []byte) (err error) {
	*p, err = Named(string(text))
	return err
}
