package cli

import (
	"cmp"
	"runtime/debug"

	"example.com/foothold/internal/arena/match"
	"example.com/foothold/internal/arena/rating"
	"example.com/foothold/internal/player"
)

const matchGCPercent = 400

type matchCommand struct {
	Players []string `arg:"" optional:"" name:"player" sep:"none" help:"A built-in strategy or a quoted command, then any ,NAME=VALUE settings."`

	Roster    string `group:"Players" placeholder:"FILE" help:"More players, from a CSV with the columns name, command and folder."`
	Processes int    `group:"Players" placeholder:"N" help:"Cap each bot's processes, its children included."`
	Wrap      string `group:"Players" placeholder:"COMMAND" help:"Run each bot under this command, in place of a roster's sandbox. {folder} is the bot's folder."`

	sandboxFlags
	Shared tournamentFlags `embed:"" set:"memory=0" set:"movetime=100 ms" set:"deadline=60s"` //nolint:staticcheck // kong repeats the tag

	Games     *int   `group:"Schedule" placeholder:"N" help:"Games for each pairing: 100 for two players, 10 for more, at most 100000 under --sprt."`
	Hosts     int    `group:"Schedule" placeholder:"N" help:"In a gauntlet, the first N players meet all the others. Without it, the first one."`
	Seed      uint64 `group:"Schedule" default:"1" help:"Fixes the openings, the Swiss draw and the players' seeds."`
	SPRT      string `group:"Schedule" name:"sprt" placeholder:"LEAD0,LEAD1[,ALPHA,BETA]" help:"Stop once the first player is shown to lead by LEAD1 rather than LEAD0, or the reverse."`
	SPRTModel string `group:"Schedule" name:"sprt-model" enum:"normalised,normalized,logistic,margin" default:"normalised" help:"The leads of --sprt: in normalised or logistic Elo, or as a margin in cells a game."`

	PGN       string         `group:"Results" name:"pgn" placeholder:"FILE" help:"Append each game to this file as it ends."`
	Resume    bool           `group:"Results" help:"Finish the run that the --pgn file holds, or begin it if there is none."`
	Changed   match.OnChange `group:"Results" enum:"stop,replay,keep" default:"stop" help:"What --resume does if a bot has changed: stop and name it, replay its games, or keep them."`
	Overwrite bool           `group:"Results" help:"Replace the --pgn file."`
	Logs      string         `group:"Results" placeholder:"FOLDER" help:"Where bots' stderr and forfeits go. Without it, NAME-logs beside NAME.pgn, or foothold-logs."`
	Brief     bool           `group:"Results" help:"Print only the Elo and the mean margin, and any forfeits and notes."`
}

func (matchCommand) Help() string {
	return `A player's settings are name, folder, a limit (tc, movetime, depth, nodes), fen=true, and engine options such as Level or Hash. A bot that breaks a rule, crashes or runs out of time loses that game, and the run goes on.

A roster's bots run in a sandbox. Without --sandbox, any other bot can do whatever you can.

Examples:

  foothold match medium hard --games 100
  foothold match weighted,Mobility=0 hard
  foothold match "python3 bot.py" hard --game towers --tc 10+0.1
  foothold match best,movetime=20 "./rival,movetime=200,Hash=16"
  foothold match ./new ./old --sprt 0,10 --pgn test.pgn
  foothold match --roster class.csv --pgn class.pgn --resume`
}

func (c matchCommand) Run(s streams) error {
	config, err := c.config(s.Notice)
	if err != nil {
		return err
	}
	if err := c.confine(config.Players, c.Wrap != "", c.Roster, config.PGN, config.Logs); err != nil {
		return err
	}
	player.KeepApart(config.Players, s.Notice, c.Roster, config.PGN, config.Logs)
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
	case c.Shared.JSON:
		return cmp.Or(err, summary.WriteJSON(s.out))
	case c.Brief:
		return cmp.Or(err, summary.WriteBrief(s.out))
	}
	return cmp.Or(err, summary.WriteText(s.out))
}

func (c matchCommand) config(notice func(string)) (match.Config, error) {
	config, err := c.Shared.config(c.Players, notice)
	if err != nil {
		return config, err
	}
	config.Seed, config.Hosts, config.Wrap, config.Processes = c.Seed, c.Hosts, c.Wrap, c.Processes
	config.PGN, config.Resume, config.Overwrite, config.OnChange = c.PGN, c.Resume, c.Overwrite, c.Changed
	config.Logs = cmp.Or(c.Logs, match.LogsFor(c.PGN))
	if c.Games != nil {
		config.Games = cmp.Or(*c.Games, -1) // A 0 that was typed is refused, not taken for the default.
	}
	if c.SPRT != "" {
		if config.SPRT, err = rating.ParseSPRT(c.SPRT, rating.Model(c.SPRTModel)); err != nil {
			return config, usagef("--sprt: %w", err)
		}
	}
	if c.Roster == "" {
		return config, nil
	}
	class, err := match.ReadRoster(c.Roster, c.Shared.encoding(), notice)
	config.Players = append(config.Players, class...)
	return config, err
}
