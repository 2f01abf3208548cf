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
	// key says who it is, and version which of its submissions. public is its name on the pages.
	key, version, public string
	// lot is what the draw knows it by.
	lot string
}

func (c *Config) yardsticks() (entrants []*entrant) {
	for _, p := range c.Match.Players {
		words := []string{p.Command}
		for _, option := range p.Options {
			words = append(words, option.Name+"="+option.Value)
		}
		settings := strings.TrimSpace(strings.Join(append(words, p.Limit.String()), " "))
		p.Name = cmp.Or(p.Name, settings)
		version := digest("yardstick", settings)
		for _, option := range slices.Concat(c.Match.Options, p.Options) {
			if strings.EqualFold(option.Name, "EvalFile") {
				version = digest(version, sumFiles([]string{option.Value}, nil))
			}
		}
		entrants = append(entrants, &entrant{p, "/" + settings, version, p.Name, "/" + settings})
	}
	return entrants
}

// entrants are the yardsticks, and then the students whose bots play, in an order that no name or alias changes.
func (w *workshop) entrants(entries []entry) []*entrant {
	var students []*entrant
	for _, e := range entries {
		if !e.playing() {
			continue
		}
		// One that is not yet built is only to be counted.
		student := &entrant{Player: player.Player{Command: "./unbuilt"}, key: e.key, public: e.public, lot: e.key}
		if e.bot != nil {
			student.Player, student.version = w.player(e), e.bot.GamesVersion
		}
		if w.veiled {
			student.lot = digest(e.key, e.files)
		}
		students = append(students, student)
	}
	slices.SortFunc(students, func(a, b *entrant) int { return cmp.Compare(a.lot, b.lot) })
	return append(w.yardsticks(), students...)
}

// tournament has everyone meet every yardstick, however the students meet each other.
func (c *Config) tournament(entrants []*entrant) match.Tournament {
	t := match.Tournament{Exempt: len(c.Match.Players), Shard: c.Match.Shard}
	var drawn map[match.Pairing]bool
	switch students := len(entrants) - t.Exempt; {
	case c.Match.Format == match.RoundRobin:
		drawn = c.drawOpponents(entrants, t.Exempt)
	case c.Match.Format == match.Swiss && students > 1:
		t.Rounds = cmp.Or(c.Match.Rounds, match.SwissRounds(students))
	}
	t.Fixed = slices.DeleteFunc(match.Pairings(len(entrants), 0), func(p match.Pairing) bool {
		return p[0] >= t.Exempt && !drawn[p]
	})
	return t
}

// drawOpponents gives every two students a lot of their own, and has each student meet the classmates with
// the lowest. So one who joins or leaves a class that is too large for a whole round robin changes few pairings.
func (c *Config) drawOpponents(entrants []*entrant, first int) map[match.Pairing]bool {
	type lot struct {
		number  uint64
		pairing match.Pairing
	}
	lots := make([][]lot, len(entrants))
	for a := first; a < len(entrants); a++ {
		for b := a + 1; b < len(entrants); b++ {
			l := lot{draw("opponent", c.Match.Seed, entrants[a].lot, entrants[b].lot), match.Pairing{a, b}}
			lots[a], lots[b] = append(lots[a], l), append(lots[b], l)
		}
	}
	drawn := map[match.Pairing]bool{}
	for _, own := range lots {
		slices.SortFunc(own, func(a, b lot) int { return cmp.Compare(a.number, b.number) })
		for _, l := range own[:min(len(own), c.Opponents)] {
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
	// key names it in the store.
	key string

	// record is nil until it is played. lastWords are those of a player that forfeited.
	record    *pgn.Game
	lastWords string
}

// gamesOf lists the shard's games of some pairings. met counts the pairs of games
// that each pairing has had, as a Swiss may repeat one.
func (c *Config) gamesOf(entrants []*entrant, pairings []match.Pairing, met map[match.Pairing]int) (games []*game) {
	rules, openings, seed := c.playKey(), uint64(c.openings()), c.Match.Seed
	for _, p := range pairings {
		p = match.Pairing{min(p[0], p[1]), max(p[0], p[1])}
		a, b := entrants[p[0]], entrants[p[1]]
		first := draw("opening", seed, a.lot, b.lot) % openings
		if !a.IsProgram() { // All meet a yardstick on equal terms.
			first = draw("opening", seed, a.lot) % openings
		}
		for range c.Match.Games / 2 {
			number := met[p]
			met[p]++
			opening := int((first + uint64(number)) % openings)
			f := match.Fixture{Pair: draw("shard", a.lot, b.lot, number), Opening: opening}
			for _, f.Players = range []match.Pairing{p, {p[1], p[0]}} {
				red, other := entrants[f.Players[0]], entrants[f.Players[1]]
				f.Seed = draw("seed", seed, red.lot, other.lot, number)
				key := red.version + "+" + other.version + "+" + digest(rules, f.Opening, number)
				games = append(games, &game{Fixture: f, entrants: [2]*entrant{red, other}, key: key})
			}
		}
	}
	return slices.DeleteFunc(games, func(g *game) bool { return !c.Match.Shard.Has(g.Pair) })
}
