package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"example.com/foothold/internal/course/check"
	"example.com/foothold/internal/player"
	"example.com/foothold/position"
)

type checkCommand struct {
	Launch launchFlags `embed:""`
	Skip   []string    `placeholder:"STEP" help:"Steps to leave out: play, fen, passes, finished, limits, clocks, stop, perft, quit."`
	JSON   bool        `name:"json" help:"Print the result as one JSON object."`
}

// launchFlags say how check and grade start a bot, and on which board.
type launchFlags struct {
	Command []string `arg:"" sep:"none" help:"The command that starts the engine, in quotes."`

	Game     *position.Game `placeholder:"GAME" help:"${games}. Without it, cotanak."`
	Size     int            `placeholder:"N" help:"The board's side, 4 to 8. Without it, the game's own."`
	BareFEN  bool           `name:"fen" help:"Send a bare FEN instead of a move list."`
	Folder   string         `placeholder:"FOLDER" help:"Where the engine runs."`
	Option   []string       `placeholder:"NAME=VALUE" sep:"none" help:"An engine option. May be repeated."`
	Memory   uint32         `placeholder:"MIB" help:"Cap the engine's memory, its children's included."`
	Wrap     string         `placeholder:"COMMAND" help:"Run the engine under this command. {folder} is its folder."`
	Startup  string         `default:"10s" help:"The wait for the engine to start."`
	Deadline string         `default:"5s" help:"The wait for any later reply."`
	Grace    string         `default:"100ms" help:"How far a move may overrun its time."`

	sandboxFlags
}

func (checkCommand) Help() string {
	return `The engine is taken through the handshake, legal play, FENs, passes, finished games, limits, clocks and stop. If it has go perft, its rules are compared with the real ones, down to the first position where they differ.

The exit status is 1 if a fault is found. A warning does not fail the check.

Examples:

  foothold check "python3 bot.py"
  foothold check ./bot --game towers
  foothold check "java Bot" --folder ayse --skip stop,finished --json`
}

func (c checkCommand) Run(s streams) error {
	launch, err := c.Launch.config("check")
	if err != nil {
		return usageError{err}
	}
	config := check.Config{Config: launch, Skip: c.Skip}
	if err := config.Validate(); err != nil {
		return usagef("--skip: %w", err)
	}
	if err := c.Launch.sandboxed(&config.Config); err != nil {
		return err
	}
	progress := func(check.Finding) {}
	if !c.JSON {
		fmt.Fprintf(s.out, "Checking %q at %s, %d×%[3]d.\n\n", config.Command, config.Start.Game().Title(), config.Start.Size())
		progress = func(f check.Finding) { fmt.Fprint(s.out, f.Text()) }
	}
	ctx, stop := s.interruptible()
	defer stop()
	result, err := check.Run(ctx, config, progress)
	if err != nil {
		return err
	}
	if c.JSON {
		err = writeIndented(s.out, result)
	} else if result.Passed {
		fmt.Fprintln(s.out, "\nNo faults found.")
	}
	if !result.Passed {
		return fmt.Errorf("the engine failed the check: %s", strings.Join(result.With(check.Fault), ", "))
	}
	return err
}

func writeIndented(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

func (c launchFlags) config(command string) (config player.Config, err error) {
	if len(c.Command) > 1 {
		return config, fmt.Errorf("put the whole command in quotes: foothold %s %q", command, strings.Join(c.Command, " "))
	}
	if strings.TrimSpace(c.Command[0]) == "" {
		return config, errors.New("the command is empty")
	}
	config.Player = player.Player{Command: c.Command[0], Folder: c.Folder, Wrap: c.Wrap, Memory: int(c.Memory), BareFEN: c.BareFEN}
	if config.Options, err = parseBotOptions(c.Option); err != nil {
		return config, err
	}
	if config.Allowances, err = parseAllowances(c.Startup, c.Deadline, c.Grace); err != nil {
		return config, err
	}
	config.Start, err = boardFlags{c.Game, c.Size}.start()
	return config, err
}

// sandboxed puts the bot in the sandbox, if the flags ask for that.
func (c launchFlags) sandboxed(config *player.Config, hidden ...string) error {
	players := []player.Player{config.Player}
	err := c.confine(players, false, hidden...)
	config.Player = players[0]
	return err
}
