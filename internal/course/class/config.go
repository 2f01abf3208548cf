package class

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/foothold/internal/arena/match"
	"example.com/foothold/internal/course/grade"
	"example.com/foothold/internal/format/textfile"
	"example.com/foothold/internal/player"
)

// maxGames is for one pairing.
const maxGames = 200

// Config is a whole run. Errors name its fields by their flags.
type Config struct {
	// Submissions is a zip or a folder, and Out the folder of results.
	Submissions, Out string
	// Roster may be empty. Encoding is for that, and for names in the download, if they are not UTF-8.
	Roster   string
	Encoding textfile.Encoding
	// One says that the download is one student's, and Overwrite that it may be another class's than the folder has.
	One, Overwrite bool
	// Title is the assignment's, in the file to import. It may be empty.
	Title string
	// Seed is for Exam and Match. If it is nil, the folder's own is used.
	Seed *uint64
	// Aliases replaces the students' names wherever a classmate could read them.
	Aliases bool
	// Redo names students whose stored results are to be dropped.
	Redo []string

	NoSandbox bool
	// Shared are files and folders that every build and bot may read.
	Shared    []string
	BuildTime time.Duration

	Exam grade.Config
	// Match has the rules of play and the schedule. Its Players are the yardsticks.
	Match match.Config
	// Opponents, in a round robin, is how many classmates each student is drawn against.
	Opponents int

	// veiled makes the draw go by the submissions' files as well as their names,
	// since a classmate who knows the names and guesses the seed could otherwise repeat it, and undo the aliases.
	veiled bool
}

// Validate finds the mistakes that would otherwise show only after the builds.
func (c *Config) Validate() error {
	m := c.Match
	switch {
	case len(m.Players) == 0 || slices.ContainsFunc(m.Players, player.Player.IsProgram):
		return errors.New("--yardstick takes a built-in strategy, such as hard or best,Level=3: " +
			"put a bot of your own among the submissions")
	case c.Opponents < 1:
		return errors.New("--opponents must be at least 1")
	case c.BuildTime <= 0:
		return errors.New("--build-time must be above 0")
	case m.Games < 2 || m.Games > maxGames || m.Games%2 == 1:
		return fmt.Errorf("--games must be an even number from 2 to %d, "+
			"since each opening is played from both sides", maxGames)
	case m.Shard.Count > 0 && m.Format == match.Swiss:
		return errors.New("--shard cannot slice a Swiss, whose rounds depend on all earlier results")
	case m.Shard.Count > 0 && len(c.Redo) > 0:
		return errors.New("--redo does not go with --shard, since each shard would drop the others' work")
	case m.Rounds < 0 || m.Rounds > 0 && m.Format != match.Swiss:
		return errors.New("--rounds must be at least 1, and needs --tournament swiss")
	}
	entrants := append(c.yardsticks(), &entrant{Player: player.Player{Name: "a student", Command: "./bot"}})
	if _, err := match.New(c.matchOf(entrants), noticesOnly(func(string) {})); err != nil {
		return err
	}
	return c.Exam.Validate()
}

// matchOf is the match in which the given players meet. The class chooses the games,
// so its schedule only sets the number of openings.
func (c *Config) matchOf(entrants []*entrant) match.Config {
	m := c.Match
	m.Players, m.Format, m.Rounds, m.Shard, m.Games = nil, match.Gauntlet, 0, match.Shard{}, 2*c.openings()
	for _, e := range entrants {
		m.Players = append(m.Players, e.Player)
	}
	return m
}

// openings is how many there are for the pairings to draw from.
func (c *Config) openings() int {
	if m := &c.Match; len(m.Openings) > 0 && m.ExtraPlies == 0 {
		return min(max(len(m.Openings), m.Games/2), match.MaxGames/match.MaxPlayers/2)
	}
	return maxGames / 2
}

// inShard says whose work it is to build and grade an entry.
func (c *Config) inShard(e entry) bool { return c.Match.Shard.Has(draw("shard", e.key)) }

// launchOf is for a bot that runs outside the match, which would otherwise give it the options.
func (c *Config) launchOf(p player.Player) player.Config {
	p.Options = c.Match.Options
	return player.Config{Player: p, Start: c.Match.Start, Allowances: c.Match.Allowances}
}

// launchKey holds all that can change how a bot starts and answers, besides its files.
func (c *Config) launchKey() string {
	m := &c.Match
	return fmt.Sprintln(m.Start.Game(), m.Start, m.Options, m.Allowances, m.Memory, m.BareFEN)
}

// playKey adds all that can change a game, besides its players and its opening's number.
func (c *Config) playKey() string {
	m := &c.Match
	key := digest(c.launchKey(), m.Limit, m.Seed, m.OpeningPlies, m.ExtraPlies, m.Openings, m.NoPause)
	if c.veiled {
		return digest(key, "veiled")
	}
	return key
}
