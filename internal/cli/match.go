package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"strings"

	"example.com/foothold/internal/arena/match"
	"example.com/foothold/internal/arena/rating"
	"example.com/foothold/internal/format/openings"
	"example.com/foothold/internal/player"
)

const matchGCPercent = 400

type matchCommand struct {
	Players []string   `arg:"" optional:"" name:"player" sep:"none" help:"A built-in strategy or a quoted command, then any ,NAME=VALUE settings."`
	Board   boardFlags `embed:""`
	encodingFlag

	Roster    string   `group:"Players" placeholder:"FILE" help:"More players, from a CSV with the columns name, command and folder."`
	Option    []string `group:"Players" placeholder:"NAME=VALUE" sep:"none" help:"An engine option for every player. May be repeated."`
	BareFEN   bool     `group:"Players" name:"fen" help:"Send every bot a bare FEN instead of a move list."`
	Memory    int      `group:"Players" placeholder:"MIB" help:"Cap each bot's memory, its children's included."`
	Processes int      `group:"Players" placeholder:"N" help:"Cap each bot's processes, its children included."`
	NoPause   bool     `group:"Players" help:"Let bots run when it is not their turn."`
	NoPin     bool     `group:"Players" help:"Let bots use any core, instead of keeping each game to its own."`
	Wrap      string   `group:"Players" placeholder:"COMMAND" help:"Run each bot under this command, such as a sandbox. {folder} is the bot's folder."`

	TC       string `group:"Limits" name:"tc" placeholder:"10+0.1" help:"A clock: seconds for the game, and seconds added after each move. 1:30+1 has minutes, and 40/10 gives 10 seconds for every 40 moves."`
	Movetime string `group:"Limits" placeholder:"MS" help:"The time for a move. With no limit given, it is 100 ms."`
	Depth    string `group:"Limits" placeholder:"N" help:"Plies to search. Built-in classic strategies keep their own."`
	Nodes    string `group:"Limits" placeholder:"N" help:"Nodes to search."`
	Grace    string `group:"Limits" default:"100ms" help:"How far a move may overrun its movetime, or a clock go below zero."`
	Deadline string `group:"Limits" default:"60s" help:"The wait for a move under a depth or node limit."`
	Startup  string `group:"Limits" default:"10s" help:"The wait for a bot to start, which is off the clock."`

	Games       *int         `group:"Schedule" placeholder:"N" help:"Games for each pairing: 100 for two players, 10 for more, at most 100000 under --sprt."`
	Tournament  match.Format `group:"Schedule" enum:"round-robin,gauntlet,swiss" default:"round-robin" help:"round-robin, gauntlet or swiss."`
	Hosts       int          `group:"Schedule" placeholder:"N" help:"In a gauntlet, the first N players meet all the others. Without it, the first one."`
	Rounds      int          `group:"Schedule" placeholder:"N" help:"A Swiss's rounds. Without it, enough for the field."`
	Openings    string       `group:"Schedule" placeholder:"FILE" help:"Openings, one a line: a FEN or moves. Without it, distinct random ones."`
	Plies       int          `group:"Schedule" default:"4" help:"The length of random openings, which grow when more are needed."`
	ExtraPlies  int          `group:"Schedule" placeholder:"N" help:"Continue each of the --openings by N random plies, so that no two pairs are the same."`
	Seed        uint64       `group:"Schedule" default:"1" help:"Fixes the openings, the Swiss draw and the players' seeds."`
	Shard       string       `group:"Schedule" placeholder:"I/N" help:"Play only slice I of N, counted from 1."`
	SPRT        string       `group:"Schedule" name:"sprt" placeholder:"ELO0,ELO1[,ALPHA,BETA]" help:"Stop once the first player is shown to lead by ELO1 rather than ELO0, or the reverse."`
	SPRTModel   string       `group:"Schedule" name:"sprt-model" enum:"normalised,normalized,logistic" default:"normalised" help:"The Elo of --sprt: normalised or logistic."`
	Concurrency int          `group:"Schedule" placeholder:"N" help:"Games at once. Without it, as many as the cores fit."`

	PGN       string         `group:"Results" name:"pgn" placeholder:"FILE" help:"Append each game to this file as it ends."`
	Resume    bool           `group:"Results" help:"Finish the run that the --pgn file holds, or begin it if there is none."`
	Changed   match.OnChange `group:"Results" enum:"stop,replay,keep" default:"stop" help:"What --resume does if a bot has changed: stop and name it, replay its games, or keep them."`
	Overwrite bool           `group:"Results" help:"Replace the --pgn file."`
	Logs      string         `group:"Results" placeholder:"FOLDER" help:"Where bots' stderr and forfeits go. Without it, NAME-logs beside NAME.pgn, or foothold-logs."`
	Anchor    string         `group:"Results" placeholder:"NAME" help:"The player rated 0."`
	JSON      bool           `group:"Results" name:"json" help:"Print the result as one JSON object."`
}

func (matchCommand) Help() string {
	return `A player's settings are name, folder, a limit (tc, movetime, depth, nodes), fen=true, and engine options such as Level or Hash. A bot that breaks a rule, crashes or runs out of time loses that game, and the run goes on.

Without --wrap, a bot can do whatever you can.

Examples:

  foothold match medium hard --games 100
  foothold match weighted,Mobility=0 hard
  foothold match "python3 bot.py" hard --game towers --tc 10+0.1
  foothold match best,movetime=20 "./rival,movetime=200,Hash=16"
  foothold match ./new ./old --sprt 0,10 --pgn test.pgn
  foothold match --roster class.csv --pgn class.pgn --resume`
}

func (c matchCommand) Run(s streams) error {
	config, err := c.config(s.notice)
	if err != nil {
		return err
	}
	m, err := match.New(config, s)
	if err != nil {
		return usageError{err}
	}
	// A fast match has a tiny heap and much garbage, which by default is collected hundreds of times a second.
	defer debug.SetGCPercent(debug.SetGCPercent(matchGCPercent))
	ctx, stop := s.interruptible()
	defer stop()
	summary, err := m.Run(ctx)
	switch {
	case summary == nil:
		return err
	case c.JSON:
		return cmp.Or(err, summary.WriteJSON(s.out))
	}
	return cmp.Or(err, summary.WriteText(s.out))
}

func (c matchCommand) config(notice func(string)) (config match.Config, err error) {
	config = match.Config{
		OpeningPlies: c.Plies, Seed: c.Seed, Format: c.Tournament, Hosts: c.Hosts, Rounds: c.Rounds,
		Anchor: c.Anchor, Concurrency: c.Concurrency, Wrap: c.Wrap, Memory: c.Memory,
		Processes: c.Processes, NoPause: c.NoPause, NoPin: c.NoPin, ExtraPlies: c.ExtraPlies,
		PGN: c.PGN, Resume: c.Resume, Overwrite: c.Overwrite, OnChange: c.Changed, Logs: c.logFolder(),
	}
	if config.Start, err = c.Board.start(); err != nil {
		return config, err
	}
	if err := cmp.Or(c.readPlayers(&config), c.readLimits(&config), c.readSchedule(&config)); err != nil {
		return config, usageError{err}
	}
	if c.Roster != "" {
		class, err := match.ReadRoster(c.Roster, c.encoding(), notice)
		if err != nil {
			return config, err
		}
		config.Players = append(config.Players, class...)
	}
	for i := range config.Players {
		config.Players[i].BareFEN = config.Players[i].BareFEN || c.BareFEN
	}
	if c.Openings != "" {
		options := openings.Options{Game: c.Board.Game, Size: c.Board.Size, Encoding: c.encoding(), Notice: notice}
		if config.Openings, err = openings.Read(c.Openings, options); err != nil {
			return config, c.Board.adviseGame(err)
		}
		config.Start = config.Openings[0].Start
	}
	return config, nil
}

func (c matchCommand) logFolder() string {
	if stem, ok := strings.CutSuffix(c.PGN, filepath.Ext(c.PGN)); ok && stem != c.PGN {
		return cmp.Or(c.Logs, stem+"-logs")
	}
	return cmp.Or(c.Logs, "foothold-logs")
}

func (c matchCommand) readPlayers(config *match.Config) (err error) {
	for _, text := range c.Players {
		who, err := player.ParsePlayer(text)
		if err != nil {
			return fmt.Errorf("player %.200q: %w", text, err)
		}
		config.Players = append(config.Players, who)
	}
	config.Options, err = parseBotOptions(c.Option)
	return err
}

func (c matchCommand) readLimits(config *match.Config) (err error) {
	for _, flag := range [][2]string{{"tc", c.TC}, {"movetime", c.Movetime}, {"depth", c.Depth}, {"nodes", c.Nodes}} {
		if err := config.Limit.Set(flag[0], flag[1]); flag[1] != "" && err != nil {
			return fmt.Errorf("--%s: %w", flag[0], err)
		}
	}
	config.Allowances, err = parseAllowances(c.Startup, c.Deadline, c.Grace)
	return err
}

func (c matchCommand) readSchedule(config *match.Config) (err error) {
	if c.Games != nil {
		config.Games = cmp.Or(*c.Games, -1) // A 0 that was typed is refused, not taken for the default.
	}
	if config.Shard, config.Shards, err = parseShard(c.Shard); err != nil {
		return err
	}
	if c.SPRT != "" {
		config.SPRT, err = parseSPRT(c.SPRT, c.SPRTModel)
	}
	return err
}

func parseSPRT(text, model string) (*rating.SPRT, error) {
	test := &rating.SPRT{Alpha: 0.05, Beta: 0.05, Model: rating.Normalised}
	if model == "logistic" {
		test.Model = rating.Logistic
	}
	words := strings.Split(text, ",")
	fields := []*float64{&test.Elo0, &test.Elo1, &test.Alpha, &test.Beta}
	if len(words) != 2 && len(words) != len(fields) {
		return nil, fmt.Errorf("--sprt: %.80q is not two Elo figures, as in 0,10, or those and two error rates, as in 0,10,0.05,0.05", text)
	}
	for i, word := range words {
		var err error
		if *fields[i], err = strconv.ParseFloat(strings.TrimSpace(word), 64); err != nil {
			return nil, fmt.Errorf("--sprt: %.80q is not a number", word)
		}
	}
	return test, nil
}
