package match

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/foothold/internal/player"
	"example.com/foothold/position"
)

// The tags by which a record is resumed after its roster has been sorted or mended.
const (
	// conditionsTag holds [Config.conditionsID].
	conditionsTag = "Conditions"
	// seedingTag lists the players in the schedule's order, each by its place among the sorted names. A run's first game has it.
	seedingTag = "Seeding"
)

// runID is the same for all runs of one schedule. It leaves out what may differ
// between machines or between a run and its resumption: folders, shards, allowances and caps.
func (c *Config) runID() string {
	lines := make([]string, len(c.Players))
	for i, p := range c.Players {
		lines[i] = fmt.Sprintf("%q %q %q %q\n", p.Name, p.Command, c.optionsOf(p), c.limitOf(p))
	}
	return c.hashWith(lines)
}

// conditionsID is like runID, but also leaves out bots' commands, and the players' order where that has no meaning.
func (c *Config) conditionsID() string {
	lines := make([]string, len(c.Players))
	for i, p := range c.Players {
		if p.IsProgram() {
			p.Command = ""
		}
		leads := i < c.Hosts || i == 0 && c.SPRT != nil
		lines[i] = fmt.Sprintf("%q %q %q %q %v\n", p.Name, p.Command, c.optionsOf(p), c.limitOf(p), leads)
	}
	slices.Sort(lines)
	return c.hashWith(lines)
}

func (c *Config) hashWith(players []string) string {
	hash := sha256.New()
	fmt.Fprintln(hash, c.Start.Game(), c.Start, c.OpeningPlies, c.Seed, c.Format, c.Games, c.Hosts, c.Rounds)
	fmt.Fprint(hash, strings.Join(players, ""))
	for _, opening := range c.Openings {
		fmt.Fprintln(hash, opening.Start, position.JoinMoves(opening.Moves))
	}
	if c.ExtraPlies > 0 {
		fmt.Fprintln(hash, c.ExtraPlies)
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:6])
}

func (c *Config) seeding() string {
	sorted, words := slices.Sorted(slices.Values(c.names())), c.names()
	for i, name := range words {
		place, _ := slices.BinarySearch(sorted, name)
		words[i] = strconv.Itoa(place + 1)
	}
	return strings.Join(words, " ")
}

// seated is the players in the order of a Seeding tag, or as they are if it is not theirs.
func (c *Config) seated(seeding string) []player.Player {
	byName := func(a, b player.Player) int { return cmp.Compare(a.Name, b.Name) }
	sorted := slices.SortedFunc(slices.Values(c.Players), byName)
	var players []player.Player
	for word := range strings.FieldsSeq(seeding) {
		if place, _ := strconv.Atoi(word); place >= 1 && place <= len(sorted) {
			players = append(players, sorted[place-1])
		}
	}
	if len(players) != len(sorted) {
		return c.Players
	}
	return players
}

// adopt takes over the schedule of a record, if it is this match's but for the order of the players and their commands.
func (m *Match) adopt(run, conditions, seeding string) bool {
	given, recorded := m.config, m.config
	recorded.Players = given.seated(seeding)
	id := recorded.conditionsID()
	if id != given.conditionsID() || id != conditions && recorded.runID() != run {
		return false
	}
	m.config = recorded
	m.equip(run, given.names())
	return true
}
