// Package match is the referee: it plays a schedule of games between built-in
// strategies and other people's programs, and expects every one of those to be buggy.
package match

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/foothold/internal/arena/rating"
	"example.com/foothold/internal/format/openings"
	"example.com/foothold/internal/player"
	"example.com/foothold/internal/player/process"
	"example.com/foothold/position"
)

// The limits of a [Config].
const (
	MaxPlayers     = 1000
	MaxGames       = 10_000_000
	MaxPairing     = 1_000_000
	MaxConcurrency = 1024
	MaxPlies       = 60
)

const defaultMoveTime = 100 * time.Millisecond

// Format says who meets whom.
type Format string

// The formats.
const (
	RoundRobin Format = "round-robin"
	Gauntlet   Format = "gauntlet"
	Swiss      Format = "swiss"
)

// Config is a whole match. Errors name its fields by their flags.
type Config struct {
	Players []player.Player
	// Options go to every player, before its own.
	Options []player.Option
	BareFEN bool
	Limit   player.Limit
	player.Allowances

	Start position.Position
	// Openings, if there are none, are made by OpeningPlies or more random plies from Start.
	Openings     []openings.Opening
	OpeningPlies int
	// ExtraPlies, if it is not 0, continues the Openings by so many random plies or more.
	ExtraPlies int
	Seed       uint64

	Format Format
	// Games is for each pairing. 0 is a number that suits the rest.
	Games int
	// Hosts is how many of the first players meet all the others in a gauntlet. 0 is one.
	Hosts int
	// Rounds is for a Swiss. 0 is a number that suits the field.
	Rounds int
	Shard  Shard
	SPRT   *rating.SPRT
	// Anchor is the name of the player rated 0, if any.
	Anchor string

	// Concurrency is how many games run at once. 0 fits the cores.
	Concurrency int
	// Wrap, Memory and Processes are for each bot that has none of its own.
	Wrap              string
	Memory, Processes int
	// NoPause lets bots run when it is not their turn, and NoPin lets them use the cores of other games.
	NoPause, NoPin bool

	// PGN is the file for the games, if any.
	PGN               string
	Resume, Overwrite bool
	OnChange          OnChange
	// Logs is the folder, if any, for what bots' authors need. It is made when there is something to put in it.
	Logs string
}

func (c *Config) check() error {
	for _, rule := range []struct {
		broken  bool
		message string
	}{
		{len(c.Players) < 2, "a match needs two players or more, as in: foothold match medium hard"},
		{len(c.Players) > MaxPlayers, fmt.Sprintf("a match can have at most %d players", MaxPlayers)},
		{c.Games < 0 || c.Games > MaxPairing, fmt.Sprintf("--games must be from 2 to %d", MaxPairing)},
		{c.Concurrency < 0 || c.Concurrency > MaxConcurrency, fmt.Sprintf("--concurrency must be from 1 to %d", MaxConcurrency)},
		{c.OpeningPlies < 0 || c.OpeningPlies > MaxPlies, fmt.Sprintf("--plies must be from 0 to %d", MaxPlies)},
		{c.ExtraPlies < 0 || c.ExtraPlies > MaxPlies, fmt.Sprintf("--extra-plies must be from 0 to %d", MaxPlies)},
		{c.ExtraPlies > 0 && len(c.Openings) == 0, "--extra-plies needs --openings; without a file, --plies sets the length of the openings"},
		{c.Processes < 0, "--processes must be a number above 0"},
		{c.Memory < 0, "--memory must be a number of MiB above 0"},
		{c.Hosts != 0 && c.Format != Gauntlet, "--hosts needs --tournament gauntlet"},
		{c.Hosts < 0 || c.Hosts >= len(c.Players), "--hosts must be at least 1, and fewer than the players"},
		{c.Rounds != 0 && c.Format != Swiss, "--rounds needs --tournament swiss; --games sets the length of the others"},
		{c.Rounds < 0 || c.Rounds > MaxPlayers, fmt.Sprintf("--rounds must be from 1 to %d", MaxPlayers)},
		{c.Shard.Count > 0 && c.Format == Swiss, "--shard cannot slice a Swiss, whose rounds depend on all earlier results"},
		{c.Shard.Count > 0 && c.SPRT != nil, "--shard cannot slice an SPRT, which needs all results to know when to stop"},
		{c.SPRT != nil && (len(c.Players) != 2 || c.Format == Swiss), "--sprt needs exactly two players, and no Swiss"},
		{c.PGN == "-", "--pgn needs a file: stdout is for the result"},
		{c.Resume && c.PGN == "", "--resume needs the --pgn file of the run to finish"},
		{!c.Resume && (c.OnChange == Replay || c.OnChange == Keep), "--changed needs --resume"},
		{c.Resume && c.Overwrite, "--resume and --overwrite do not go together"},
	} {
		if rule.broken {
			return errors.New(rule.message)
		}
	}
	if c.SPRT != nil {
		if err := c.SPRT.Validate(); err != nil {
			return fmt.Errorf("--sprt: %w", err)
		}
	}
	if _, err := (player.Player{Command: "bot", Wrap: c.Wrap}).Spec().Resolve(); c.Wrap != "" && err != nil {
		return fmt.Errorf("--wrap: %w", err)
	}
	return c.Validate()
}

func (c *Config) fillDefaults() {
	games := 10
	switch {
	case c.SPRT != nil:
		games = 100_000
	case len(c.Players) == 2:
		games = 100
	}
	c.Games = cmp.Or(c.Games+c.Games%2, games)
	c.Limit = cmp.Or(c.Limit, player.Limit{MoveTime: defaultMoveTime})
	c.Concurrency = cmp.Or(c.Concurrency, max(1, cores()/c.mostThreads()))
	if c.Format == Gauntlet {
		c.Hosts = cmp.Or(c.Hosts, 1)
	}
	if c.Format == Swiss {
		c.Rounds = cmp.Or(c.Rounds, SwissRounds(len(c.Players)))
	}
}

// cores heeds a container's or a cluster job's share of the machine.
func cores() int { return runtime.GOMAXPROCS(0) }

// shareCores gives each table as many cores as the others. If there are not enough to go round, none is confined.
func (c *Config) shareCores() [][]int {
	shares, all := make([][]int, c.Concurrency), process.Cores()
	if each := len(all) / c.Concurrency; each > 0 && c.Concurrency > 1 && !c.NoPin {
		for table := range shares {
			shares[table] = all[table*each:][:each]
		}
	}
	return shares
}

// botConfig is a player with all that the match adds to it.
func (c *Config) botConfig(p player.Player) player.Config {
	p.Options, p.Limit = c.optionsOf(p), c.limitOf(p)
	p.Wrap, p.Memory, p.Processes = cmp.Or(p.Wrap, c.Wrap), cmp.Or(p.Memory, c.Memory), cmp.Or(p.Processes, c.Processes)
	p.BareFEN = p.BareFEN || c.BareFEN
	return player.Config{Player: p, Start: c.Start, Allowances: c.Allowances, Pause: !c.NoPause}
}

func (c *Config) mostThreads() int {
	most := 1
	for _, p := range c.Players {
		for _, option := range c.optionsOf(p) {
			if threads, err := strconv.Atoi(option.Value); err == nil && strings.EqualFold(option.Name, "Threads") {
				most = max(most, min(threads, MaxConcurrency))
			}
		}
	}
	return most
}

// optionsOf spares a built-in strategy those of the match's options that can only be meant for its bots.
func (c *Config) optionsOf(p player.Player) []player.Option {
	shared := c.Options
	if !p.IsProgram() && slices.ContainsFunc(c.Players, player.Player.IsProgram) {
		shared = slices.DeleteFunc(slices.Clone(shared), player.Option.IsForeign)
	}
	return slices.Concat(shared, p.Options)
}

// limitOf leaves a built-in strategy that uses no time at its own depth, whatever the match's limit.
func (c *Config) limitOf(p player.Player) player.Limit {
	if strategy, builtIn := p.Strategy(); builtIn && !strategy.UsesTime() {
		return p.Limit
	}
	return cmp.Or(p.Limit, c.Limit)
}

func (c *Config) names() []string {
	names := make([]string, len(c.Players))
	for i, p := range c.Players {
		names[i] = p.Name
	}
	return names
}
