package match

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"example.com/foothold/internal/arena/rating"
	"example.com/foothold/internal/arena/report"
	"example.com/foothold/internal/format/openings"
	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/internal/format/textfile"
	"example.com/foothold/internal/player"
)

// Match is a checked [Config] and the state of its one run.
type Match struct {
	config          Config
	run, conditions string
	openings        []openings.Opening
	observer        Observer

	logs     []*playerLog
	logsLost atomic.Bool
	pool     *pool
	retrier  *retrier

	journal   *pgn.Journal
	inventory inventory
	histories histories
	// dropped, if it is not nil, picks the recorded games that are to be played again.
	dropped func(*pgn.Game) bool
	// seeded is set once a game of this run has the Seeding tag.
	seeded bool

	tally *report.Tally
	// results is by game number.
	results []Score
	test    rating.SPRTResult
}

// Observer is told how a run goes, from any goroutine.
type Observer interface {
	// Notice is a warning, or other news worth a line.
	Notice(text string)
	// Progress is called before the first game and after each. Status is empty or a few words.
	Progress(played, total int, status string)
}

// New checks a match and draws its openings. Its errors are mistakes in the Config.
func New(config Config, observer Observer) (*Match, error) {
	m := &Match{config: config, observer: observer, histories: histories{}}
	c := &m.config
	c.Players = slices.Clone(c.Players)
	if err := c.check(); err != nil {
		return nil, err
	}
	c.fillDefaults()
	if err := errors.Join(player.NameAll(c.Players), c.checkSchedule(), c.checkBuiltins()); err != nil {
		return nil, err
	}
	if c.Anchor = textfile.OneLine(c.Anchor); c.Anchor != "" && !slices.Contains(c.names(), c.Anchor) {
		return nil, fmt.Errorf("--anchor: no player is named %q; the names are %.400s", c.Anchor, strings.Join(c.names(), ", "))
	}
	if config.Games%2 == 1 {
		m.notify("games come in pairs, so each pairing plays %d", c.Games)
	}
	if err := m.drawOpenings(); err != nil {
		return nil, err
	}
	m.warnOfCrowding()
	m.warnOfForeignOptions()
	m.equip(c.runID(), c.names())
	return m, nil
}

// equip makes all that depends on the players' order in the schedule. The result lists them in the order of names.
func (m *Match) equip(run string, names []string) {
	c := &m.config
	m.run, m.conditions = run, c.conditionsID()
	m.logs = m.newLogs()
	m.pool = newPool(c, m.logs)
	m.retrier = &retrier{pool: m.pool, notice: m.observer.Notice}
	m.tally = report.NewTally(names...)
	m.results = make([]Score, c.totalGames()+1)
}

func (c *Config) checkSchedule() error {
	switch total := c.totalGames(); {
	case total > MaxGames:
		return fmt.Errorf("the schedule has %d games, and the most is %d: lower --games", total, MaxGames)
	case c.Shard.Count > total/2:
		return fmt.Errorf("--shard: %d pairs of games cannot fill %d shards", total/2, c.Shard.Count)
	}
	return nil
}

func (c *Config) checkBuiltins() error {
	for _, p := range c.Players {
		if err := c.botConfig(p).Player.Validate(); err != nil {
			return fmt.Errorf("%s: %w", p.Name, err)
		}
	}
	return nil
}

func (m *Match) drawOpenings() error {
	c := &m.config
	needed := max(1, c.Rounds) * c.Games / 2
	flag, plies, stems := "--plies", c.OpeningPlies, []openings.Opening{{Start: c.Start}}
	if len(c.Openings) > 0 {
		flag, plies, stems = "--extra-plies", c.ExtraPlies, c.Openings
	}
	advice := "; --extra-plies 4 would continue each by random moves"
	if m.openings = c.Openings; len(c.Openings) == 0 || plies > 0 {
		m.openings, advice = generateOpenings(stems, plies, min(needed, MaxPairing/2), c.Seed), ""
	}
	if len(m.openings) == 0 {
		return fmt.Errorf("%s: games on this board are over within %d plies", flag, plies)
	}
	if len(m.openings) < needed {
		m.notify("%d pairs share %d openings, so players that use no chance will repeat games, and intervals will look too narrow%s", needed, len(m.openings), advice)
	}
	return nil
}

func (m *Match) warnOfCrowding() {
	c := &m.config
	timed := slices.ContainsFunc(c.Players, func(p player.Player) bool { return c.limitOf(p).Timed() })
	if threads := c.Concurrency * c.mostThreads(); timed && threads > cores() {
		m.notify("%d threads will think at once on %d cores, which can cause losses on time: lower --concurrency or raise --grace", threads, cores())
	}
}

func (m *Match) warnOfForeignOptions() {
	c := &m.config
	hasBuiltin := slices.ContainsFunc(c.Players, func(p player.Player) bool { return !p.IsProgram() })
	for _, option := range c.Options {
		if hasBuiltin && option.IsForeign() {
			m.notify("built-in strategies cannot take --option %s=%s, so only the bots get it", option.Name, option.Value)
		}
	}
}

func (m *Match) notify(format string, args ...any) { m.observer.Notice(fmt.Sprintf(format, args...)) }
