package cli

import (
	"fmt"
	"os"
	"strings"
	"time"

	"example.com/foothold/internal/board/play"
	"example.com/foothold/internal/board/stats"
	"example.com/foothold/internal/board/terminal"
	"example.com/foothold/position"
	"example.com/foothold/search"
)

const watchPause = 700 * time.Millisecond

type playCommand struct {
	Start    positionArgs `embed:""`
	Opponent *boardPlayer `xor:"opponent" aliases:"strategy" placeholder:"PLAYER" help:"A classic strategy such as hard or weighted,Mobility=0; level-1 to level-10; your bot's command; or human for two people. Without it, the level that suits you."`
	Level    *int         `xor:"opponent" placeholder:"N" help:"Short for --opponent level-N."`
	Colour   string       `aliases:"color" default:"alternate" placeholder:"COLOUR" help:"Yours: red, who moves first, or blue or green. Without it, the one you did not have in your last game."`
	Watch    boardPlayer  `placeholder:"PLAYER" help:"Let a strategy, a level or your bot play your side, and watch."`
	Seed     uint64       `placeholder:"N" help:"Make the computer's chance repeat."`
	encodingFlag
}

func (playCommand) Help() string {
	return `Type a cell such as a5, or undo, hint, help or quit. Moves can also be piped in.
A finished game against the computer is added to your statistics.

Examples:

    foothold play
    foothold play --game towers --level 5 --colour red
    foothold play --watch medium --opponent hard
    foothold play --opponent "python3 examples/python/bot.py"
    echo a5 b5 hint quit | foothold play --colour red --opponent easy`
}

func (c playCommand) Run(s streams) error {
	start, err := c.Start.position()
	if err != nil {
		return err
	}
	table := terminal.Table{In: s.in, Out: s.out, Encoding: c.encoding(), Colour: showsColour(s), Echo: !isTerminal(s.in), Stats: stats.Usual()}
	if isTerminal(s.out) {
		table.Pause = watchPause
	}
	history, err := table.Stats.Read()
	if err != nil {
		fmt.Fprintf(s.err, "foothold: %v\n", err)
		history = &stats.Summary{}
	}
	closeBots, err := seatPrograms(&table, &c.Watch, c.Opponent)
	if err != nil {
		return err
	}
	defer closeBots()
	players, err := c.players(start, history)
	if err != nil {
		return err
	}
	game, err := play.New(start, players)
	if err != nil {
		return err
	}
	options := search.DefaultOptions()
	options.Seed = c.Seed
	if table.Engine, err = search.New(options); err != nil {
		return err
	}
	defer table.Engine.Close()
	ctx, stop := s.interruptible()
	defer stop()
	return table.Play(ctx, game)
}

func (c playCommand) players(start position.Position, history *stats.Summary) (players [2]play.Player, err error) {
	opponent := play.AtLevel(history.NextLevel(start))
	switch {
	case c.Opponent != nil:
		opponent = c.Opponent.Player
	case c.Level != nil && (*c.Level < search.MinLevel || *c.Level > search.MaxLevel):
		return players, usagef("--level %d is out of range: use %d to %d", *c.Level, search.MinLevel, search.MaxLevel)
	case c.Level != nil:
		opponent = play.AtLevel(*c.Level)
	}
	side, second := position.Player1, strings.ToLower(start.Game().Colour(position.Player2))
	switch strings.ToLower(c.Colour) {
	case "red", "first":
	case second, "second":
		side = position.Player2
	case "alternate":
		if c.Watch.Player == play.Human {
			side = history.NextSide
		}
	default:
		return players, usagef("--colour is %.40q: in %s use red, %s or alternate", c.Colour, start.Game().Title(), second)
	}
	players[side], players[side.Other()] = c.Watch.Player, opponent
	return players, nil
}

// showsColour follows no-color.org.
func showsColour(s streams) bool {
	return isTerminal(s.out) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && enableEscapes(fileOf(s.out))
}
