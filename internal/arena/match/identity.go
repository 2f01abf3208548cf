package match

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/foothold/internal/format/pgn"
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

// seating gathers from a record where each player stood in the list when the run began.
type seating struct {
	config *Config
	// first is the first round, whose pairings do not depend on results.
	first   []Pairing
	places  map[string]int
	seeding string
}

func newSeating(c *Config) *seating {
	s := &seating{config: c, first: Pairings(len(c.Players), c.Hosts), places: map[string]int{}}
	if c.Format == Swiss {
		s.first = newSwiss(len(c.Players), c.Seed).nextRound()
	}
	return s
}

func (s *seating) add(g *pgn.Game) {
	if s.seeding == "" {
		s.seeding = g.Tag(seedingTag)
	}
	if index := g.Slot.Number - 1; index >= 0 && index < len(s.first)*s.config.Games {
		for side, name := range g.Players {
			s.places[name] = s.first[index/2%len(s.first)][side^index%2]
		}
	}
}

// arrange puts players back in their places. Those of whom the record says nothing fill the gaps, in their order.
func (s *seating) arrange(players []player.Player) []player.Player {
	sorted := slices.Sorted(slices.Values((&Config{Players: players}).names()))
	seeded := map[string]int{}
	for place, word := range strings.Fields(s.seeding) {
		if rank, _ := strconv.Atoi(word); rank >= 1 && rank <= len(sorted) && place < len(sorted) {
			seeded[sorted[rank-1]] = place
		}
	}
	arranged := make([]player.Player, len(players))
	var rest []player.Player
	for _, p := range players {
		place, known := s.places[p.Name]
		if !known {
			place, known = seeded[p.Name]
		}
		if known && arranged[place].Name == "" {
			arranged[place] = p
		} else {
			rest = append(rest, p)
		}
	}
	for i := range arranged {
		if arranged[i].Name == "" {
			arranged[i], rest = rest[0], rest[1:]
		}
	}
	return arranged
}

// adopt takes over the schedule of a record, if it is this match's but for the order of the players and their commands.
func (m *Match) adopt(run, conditions string, s *seating) bool {
	given, recorded := m.config, m.config
	recorded.Players = s.arrange(given.Players)
	id := recorded.conditionsID()
	if id != given.conditionsID() || id != conditions && recorded.runID() != run {
		return false
	}
	m.config = recorded
	m.equip(run, given.names())
	return true
}
