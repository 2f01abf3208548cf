package cli

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"time"

	"example.com/foothold/internal/board/play"
	"example.com/foothold/internal/board/programs"
	"example.com/foothold/internal/board/stats"
	"example.com/foothold/internal/board/terminal"
	"example.com/foothold/internal/player/grammar"
	"example.com/foothold/position"
	"example.com/foothold/search"
)

const watchPause = 700 * time.Millisecond

type playCommand struct {
	Start    positionArgs `embed:""`
	Opponent string       `xor:"opponent" aliases:"strategy" placeholder:"PLAYER" help:"A player as in a match, such as level-3, weighted,Mobility=0 or your bot's command; or human for two people. Without it, the level that suits you."`
	Level    *int         `xor:"opponent" placeholder:"N" help:"Short for --opponent level-N."`
	Colour   string       `aliases:"color" default:"alternate" placeholder:"COLOUR" help:"Yours: red, who moves first, or blue or green. Without it, the one you did not have in your last game."`
	Watch    string       `placeholder:"PLAYER" help:"Let a strategy, a level or your bot play your side, and watch."`
	Seed     uint64       `placeholder:"N" help:"Make the computer's chance repeat."`
	encodingFlag
}

func (playCommand) Help() string {
	return `Type a cell such as a5, or undo, hint, resign, help or quit. Moves can also be piped in.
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
	seats, err := c.seats(start, history)
	if err != nil {
		return err
	}
	players, bots, err := programs.Seat(seats[:]...)
	if err != nil {
		return usageError{err}
	}
	defer bots.Close()
	table.Bots, table.Commands = bots, map[play.Player]string{players[0]: seats[0], players[1]: seats[1]}
	game, err := play.New(start, [2]play.Player(players))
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

// seats is each side's player, as the flags spell it.
func (c playCommand) seats(start position.Position, history *stats.Summary) (players [2]string, err error) {
	level := *cmp.Or(c.Level, new(history.NextLevel(start)))
	if level < search.MinLevel || level > search.MaxLevel {
		return players, usagef("--level %d is out of range: use %d to %d", level, search.MinLevel, search.MaxLevel)
	}
	side, second := position.Player1, strings.ToLower(start.Game().Colour(position.Player2))
	switch strings.ToLower(c.Colour) {
	case "red", "first":
	case second, "second":
		side = position.Player2
	case "alternate":
		if c.Watch == "" {
			side = history.NextSide
		}
	default:
		return players, usagef("--colour is %.40q: in %s use red, %s or alternate", c.Colour, start.Game().Title(), second)
	}
	players[side], players[side.Other()] = c.Watch, cmp.Or(c.Opponent, grammar.Level(level))
	return players, nil
}

// showsColour follows no-color.org.
func showsColour(s streams) bool {
	return isTerminal(s.out) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && enableEscapes(fileOf(s.out))
}
