package cli

import (
	"fmt"

	"example.com/foothold/internal/arena/match"
	"example.com/foothold/internal/format/openings"
	"example.com/foothold/internal/player"
)

// tournamentFlags are those that match and class share. Each sets the defaults that differ.
type tournamentFlags struct {
	Board boardFlags `embed:""`
	encodingFlag

	Option  []player.Option `group:"Players" placeholder:"NAME=VALUE" sep:"none" help:"An engine option for every player. May be repeated."`
	BareFEN bool            `group:"Players" name:"fen" help:"Send every bot a bare FEN instead of a move list."`
	Memory  int             `group:"Players" default:"${memory}" help:"Cap each bot's memory in MiB, its children's included. 0 is no cap."`
	NoPause bool            `group:"Players" help:"Let bots run when it is not their turn."`
	NoPin   bool            `group:"Players" help:"Let bots use any core, instead of keeping each game to its own."`

	TC       string       `group:"Limits" name:"tc" placeholder:"10+0.1" help:"A clock: seconds for the game, and seconds added after each move. 1:30+1 has minutes, and 40/10 gives 10 seconds for every 40 moves."`
	Movetime string       `group:"Limits" placeholder:"MS" help:"The time for a move. With no limit given, it is ${movetime}."`
	Depth    string       `group:"Limits" placeholder:"N" help:"Plies to search in a game. Built-in classic strategies keep their own."`
	Nodes    string       `group:"Limits" placeholder:"N" help:"Nodes to search in a game."`
	Grace    milliseconds `group:"Limits" default:"100ms" help:"How far a move may overrun its movetime, or a clock go below zero."`
	Deadline seconds      `group:"Limits" default:"${deadline}" help:"The wait for a reply that no time limit binds."`
	Startup  seconds      `group:"Limits" default:"10s" help:"The wait for a bot to start, which is off the clock."`

	Tournament  match.Format `group:"Schedule" enum:"round-robin,gauntlet,swiss" default:"round-robin" help:"round-robin, gauntlet or swiss."`
	Rounds      int          `group:"Schedule" placeholder:"N" help:"A Swiss's rounds. Without it, enough for the field."`
	Openings    string       `group:"Schedule" placeholder:"FILE" help:"Openings, one a line: a FEN or moves. Without it, distinct random ones."`
	Plies       int          `group:"Schedule" default:"4" help:"The length of random openings, which grow when more are needed."`
	ExtraPlies  int          `group:"Schedule" placeholder:"N" help:"Continue each of the --openings by N random plies, so that no two pairs are the same."`
	Shard       match.Shard  `group:"Schedule" placeholder:"I/N" help:"Do only slice I of N of the work, counted from 1."`
	Concurrency int          `group:"Schedule" placeholder:"N" help:"Games at once. Without it, as many as the cores fit."`

	Anchor string `group:"Results" placeholder:"NAME" help:"The player rated 0."`
	JSON   bool   `group:"Results" name:"json" help:"Print the result as one JSON object."`
}

func (f tournamentFlags) config(players []string, notice func(string)) (config match.Config, err error) {
	config = match.Config{
		Options: f.Option, BareFEN: f.BareFEN, Memory: f.Memory, NoPause: f.NoPause, NoPin: f.NoPin,
		Allowances: player.Allowances{Startup: f.Startup.Duration, Deadline: f.Deadline.Duration, Grace: f.Grace.Duration},
		Format:     f.Tournament, Rounds: f.Rounds, OpeningPlies: f.Plies, ExtraPlies: f.ExtraPlies,
		Shard: f.Shard, Concurrency: f.Concurrency, Anchor: f.Anchor,
	}
	if config.Start, err = f.Board.start(); err != nil {
		return config, err
	}
	if err := f.readPlayers(&config, players); err != nil {
		return config, usageError{err}
	}
	if f.Openings != "" {
		options := openings.Options{Game: f.Board.Game, Size: f.Board.Size, Encoding: f.encoding(), Notice: notice}
		if config.Openings, err = openings.Read(f.Openings, options); err != nil {
			return config, f.Board.adviseGame(err)
		}
		config.Start = config.Openings[0].Start
	}
	return config, nil
}

// readPlayers also reads the limits that all of them get.
func (f tournamentFlags) readPlayers(config *match.Config, players []string) error {
	for _, text := range players {
		who, err := player.ParsePlayer(text)
		if err != nil {
			return fmt.Errorf("player %.200q: %w", text, err)
		}
		config.Players = append(config.Players, who)
	}
	for _, flag := range [][2]string{{"tc", f.TC}, {"movetime", f.Movetime}, {"depth", f.Depth}, {"nodes", f.Nodes}} {
		if err := config.Limit.Set(flag[0], flag[1]); flag[1] != "" && err != nil {
			return fmt.Errorf("--%s: %w", flag[0], err)
		}
	}
	return nil
}
