// Package play is a game between people and the computer, as both the page and the terminal play it.
package play

import (
	"fmt"
	"strconv"
	"strings"

	"example.com/foothold/position"
	"example.com/foothold/search"
)

// Player is a person, a level or a classic strategy. The zero value is a person.
type Player struct {
	strategy search.Strategy
	level    int
}

// Human is the person at the board.
var Human Player

const (
	humanName   = "human"
	levelPrefix = "level-"
)

// AtLevel is Foothold's own play at a level, which is brought into range.
func AtLevel(level int) Player {
	return Player{search.Best, max(search.MinLevel, min(level, search.MaxLevel))}
}

// Levels lists every level, the weakest first.
func Levels() (levels []Player) {
	for level := search.MinLevel; level <= search.MaxLevel; level++ {
		levels = append(levels, AtLevel(level))
	}
	return levels
}

// Classics lists every classic strategy.
func Classics() (classics []Player) {
	for _, strategy := range search.Strategies() {
		if strategy != search.Best {
			classics = append(classics, Player{strategy, search.MaxLevel})
		}
	}
	return classics
}

// ParsePlayer reads "human", a strategy, or a level such as "level-3" or "3", in any case.
func ParsePlayer(name string) (Player, error) {
	word := strings.ToLower(strings.TrimSpace(name))
	if word == humanName {
		return Human, nil
	}
	if strategy, err := search.ParseStrategy(word); err == nil {
		return Player{strategy, search.MaxLevel}, nil
	}
	for _, player := range Levels() {
		if word == player.String() || word == strconv.Itoa(player.level) {
			return player, nil
		}
	}
	return Human, fmt.Errorf("unknown player %.80q: use %v to %v, %s, or one of %s",
		name, AtLevel(search.MinLevel), AtLevel(search.MaxLevel), humanName, strings.Trim(fmt.Sprint(Classics()), "[]"))
}

// nearestLevels places each classic strategy on the ladders of docs/engine-authors/strength.md: Çotanak's, then that of Towers.
var nearestLevels = [...][2]int{
	search.Easy: {1, 1}, search.Medium: {1, 1}, search.Hard: {6, 6},
	search.Grabber: {5, 5}, search.Limiter: {4, 5}, search.Maximalist: {4, 5}, search.Globalist: {4, 4}, search.Classic: {5, 5},
}

// NearestLevel is the level about as strong as a computer player.
func (p Player) NearestLevel(game position.Game) int {
	if p.strategy == search.Best {
		return p.level
	}
	return nearestLevels[p.strategy][game]
}

// String is the player's name in records and on the command line.
func (p Player) String() string {
	if p == Human {
		return humanName
	}
	if p.strategy == search.Best {
		return levelPrefix + strconv.Itoa(p.level)
	}
	return p.strategy.String()
}

// MarshalText implements [encoding.TextMarshaler].
func (p Player) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler] with [ParsePlayer].
func (p *Player) UnmarshalText(text []byte) (err error) {
	*p, err = ParsePlayer(string(text))
	return err
}
