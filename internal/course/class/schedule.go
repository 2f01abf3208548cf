package class

import (
	"cmp"
	"slices"
	"strings"

	"example.com/foothold/internal/arena/match"
	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/internal/player"
)

// entrant is a player of the tournament.
type entrant struct {
	player.Player
	// student is nil for a yardstick.
	student *student
	// key says who it is, and version which of its submissions.
	key, version string
}

// public is its name on the pages.
func (e *entrant) public() string {
	if e.student != nil {
		return e.student.player
	}
	return e.Name
}

func (c *Config) yardsticks() (entrants []*entrant) {
	for _, p := range c.Match.Players {
		words := []string{p.Command}
		for _, option := range p.Options {
			words = append(words, option.Name+"="+option.Value)
		}
		settings := strings.TrimSpace(strings.Join(append(words, p.Limit.String()), " "))
		p.Name = cmp.Or(p.Name, settings)
		entrants = append(entrants, &entrant{Player: p, key: "/" + settings, version: digest("yardstick", settings)})
	}
	return entrants
}

// entrants are the yardsticks, and then the students whose bots play, in an order that no name or alias changes.
func (r *run) entrants() []*entrant {
	var students []*entrant
	for _, s := range r.where((*student).playing) {
		students = append(students, &entrant{r.player(s), s, s.key, s.version})
	}
	slices.SortFunc(students, func(a, b *entrant) int { return cmp.Compare(a.key, b.key) })
	return append(r.yardsticks(), students...)
}

// pairings are all that do not depend on results. Everyone meets every yardstick, whatever the tournament.
func (r *run) pairings(entrants []*entrant) [][2]int {
	yardsticks := len(r.Match.Players)
	drawn := map[[2]int]bool{}
	if r.Match.Format == match.RoundRobin {
		drawn = r.drawOpponents(entrants, yardsticks)
	}
	return slices.DeleteFunc(match.Pairings(len(entrants), 0), func(p [2]int) bool { return p[0] >= yardsticks && !drawn[p] })
}

// drawOpponents gives every two students a lot of their own, and has each student meet the classmates with
// the lowest. So one who joins or leaves a class that is too large for a whole round robin changes few pairings.
func (r *run) drawOpponents(entrants []*entrant, first int) map[[2]int]bool {
	type lot struct {
		number  uint64
		pairing [2]int
	}
	lots := make([][]lot, len(entrants))
	for a := first; a < len(entrants); a++ {
		for b := a + 1; b < len(entrants); b++ {
			l := lot{draw("opponent", r.Match.Seed, entrants[a].key, entrants[b].key), [2]int{a, b}}
			lots[a], lots[b] = append(lots[a], l), append(lots[b], l)
		}
	}
	drawn := map[[2]int]bool{}
	for _, own := range lots {
		slices.SortFunc(own, func(a, b lot) int { return cmp.Compare(a.number, b.number) })
		for _, l := range own[:min(len(own), r.Opponents)] {
			drawn[l.pairing] = true
		}
	}
	return drawn
}

// game is one of the tournament's. Its opening and its seed follow from who plays it, and not from
// who else is in the class, so that it is the same game in every run and in every shard.
type game struct {
	match.Fixture
	entrants [2]*entrant
	// key names it in the store, and pair is shared with the game that has the colours swapped.
	key, pair string

	// record is nil until it is played. lastWords are those of a player that forfeited.
	record    *pgn.Game
	lastWords string
}

// games lists those of some pairings. met counts the pairs of games that each pairing has had, as a Swiss may repeat one.
func (r *run) games(entrants []*entrant, pairings [][2]int, met map[[2]int]int) (games []*game) {
	rules, openings := r.playKey(), uint64(r.openings())
	for _, p := range pairings {
		p = [2]int{min(p[0], p[1]), max(p[0], p[1])}
		a, b := entrants[p[0]], entrants[p[1]]
		first := draw("opening", r.Match.Seed, a.key, b.key) % openings
		if a.student == nil { // All meet a yardstick on equal terms.
			first = draw("opening", r.Match.Seed, a.key) % openings
		}
		for range r.Match.Games / 2 {
			number := met[p]
			met[p]++
			opening := int((first + uint64(number)) % openings)
			for _, seats := range [][2]int{p, {p[1], p[0]}} {
				red, other := entrants[seats[0]], entrants[seats[1]]
				games = append(games, &game{
					Fixture:  match.Fixture{Players: seats, Opening: opening, Seed: draw("seed", r.Match.Seed, red.key, other.key, number)},
					entrants: [2]*entrant{red, other},
					key:      red.version + "+" + other.version + "+" + digest(rules, opening, number),
					pair:     digest(a.key, b.key, number),
				})
			}
		}
	}
	return games
}

// swissRounds is 0 unless there is a Swiss to play.
func (r *run) swissRounds(students int) int {
	if r.Match.Format != match.Swiss || students < 2 {
		return 0
	}
	return cmp.Or(r.Match.Rounds, match.SwissRounds(students))
}
