// Package play is a game between people and the computer, as both the page and the terminal play it.
package play

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"example.com/foothold/eval"
	"example.com/foothold/position"
	"example.com/foothold/search"
)

// Player is a person, a level, a classic strategy or a bot. The zero value is a person.
type Player struct {
	strategy search.Strategy
	level    int
	weights  eval.Weights
	// bot is a name, never a command.
	bot string
}

// Human is the person at the board.
var Human Player

const (
	humanName   = "human"
	levelPrefix = "level-"
	botPrefix   = "bot:"
)

// AtLevel is Foothold's own play at a level, which is brought into range.
func AtLevel(level int) Player {
	return Player{strategy: search.Best, level: max(search.MinLevel, min(level, search.MaxLevel)), weights: eval.DefaultWeights()}
}

func classic(strategy search.Strategy) Player {
	return Player{strategy: strategy, level: search.MaxLevel, weights: eval.DefaultWeights()}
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

// ErrUnknownPlayer is a name that [ParsePlayer] does not know.
var ErrUnknownPlayer = errors.New("unknown player")

// ParsePlayer reads "human", a strategy, "weighted,Mobility=0", or a level such as "level-3" or "3",
// in any case; or "bot:" and a name.
func ParsePlayer(name string) (Player, error) {
	if bot, ok := strings.CutPrefix(name, botPrefix); ok && bot != "" {
		return Bot(bot), nil
	}
	if strategy, settings, ok := strings.Cut(name, ","); ok {
		player, err := ParsePlayer(strategy)
		if err != nil {
			return Human, err
		}
		return player.withWeights(settings)
	}
	word := strings.ToLower(strings.TrimSpace(name))
	if word == humanName {
		return Human, nil
	}
	if strategy, err := search.ParseStrategy(word); err == nil {
		return classic(strategy), nil
	}
	for _, player := range Levels() {
		if word == player.String() || word == strconv.Itoa(player.level) {
			return player, nil
		}
	}
	return Human, fmt.Errorf("%w %.80q: use %v to %v, %s, or one of %s",
		ErrUnknownPlayer, name, AtLevel(search.MinLevel), AtLevel(search.MaxLevel), humanName, strings.Trim(fmt.Sprint(Classics()), "[]"))
}

// nearestLevels places each classic strategy on the ladders of docs/engine-authors/strength.md.
var nearestLevels = map[search.Strategy]struct{ cotanak, towers int }{
	search.Easy: {1, 1}, search.Medium: {1, 1}, search.Hard: {6, 6}, search.Weighted: {6, 6},
	search.Grabber: {5, 5}, search.Limiter: {4, 5}, search.Maximalist: {4, 5}, search.Globalist: {4, 4}, search.Classic: {5, 5},
}

// NearestLevel is the level about as strong as a computer player, or 0 if its strength has not been measured.
func (p Player) NearestLevel(game position.Game) (level int) {
	if p.strategy == search.Best {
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
		return levelPrefix + strconv.Itoa(p.level)
	}
	return p.strategy.String() + p.changedWeights()
}

// MarshalText implements [encoding.TextMarshaler].
func (p Player) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler] with [ParsePlayer].
func (p *Player) UnmarshalText(text []byte) (err error) {
	*p, err = ParsePlayer(string(text))
	return err
}
