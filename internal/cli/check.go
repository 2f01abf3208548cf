package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"example.com/foothold/internal/course/check"
	"example.com/foothold/internal/player"
)

type checkCommand struct {
	Launch launchFlags `embed:""`
	Skip   []string    `placeholder:"STEP" help:"Steps to leave out: play, fen, passes, finished, limits, clocks, stop, perft, quit."`
}

// launchFlags say how check and grade start a bot, on which board, and how they report.
type launchFlags struct {
	Command []string `arg:"" sep:"none" help:"The command that starts the engine, in quotes, or any player as in a match."`

	Board    boardFlags      `embed:""`
	BareFEN  bool            `name:"fen" help:"Send a bare FEN instead of a move list."`
	Folder   string          `placeholder:"FOLDER" help:"Where the engine runs."`
	Option   []player.Option `placeholder:"NAME=VALUE" sep:"none" help:"An engine option. May be repeated."`
	Memory   uint32          `placeholder:"MIB" help:"Cap the engine's memory, its children's included."`
	Wrap     string          `placeholder:"COMMAND" help:"Run the engine under this command. {folder} is its folder."`
	Startup  seconds         `default:"10s" help:"The wait for the engine to start."`
	Deadline seconds         `default:"5s" help:"The wait for any later reply."`
	Grace    milliseconds    `default:"100ms" help:"How far a move may overrun its time."`
	JSON     bool            `name:"json" help:"Print the result as one JSON object."`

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
		return err
	}
	config := check.Config{Config: launch, Skip: c.Skip}
	if err := config.Validate(); err != nil {
		return usagef("--skip: %w", err)
	}
	text := c.Launch.text(s)
	fmt.Fprintf(text, "Checking %q at %s, %d×%[3]d.\n\n", c.Launch.Command[0], config.Start.Game().Title(),
		config.Start.Size())
	ctx, stop := s.interruptible()
	defer stop()
	result, err := check.Run(ctx, config, func(f check.Finding) { fmt.Fprint(text, f.Text()) })
	if err != nil {
		return err
	}
	if result.Passed {
		fmt.Fprintln(text, "\nNo faults found.")
	}
	return cmp.Or(c.Launch.writeJSON(s, result), result.Err("the engine failed the check"))
}

// text is where the report for people goes.
func (c launchFlags) text(s streams) io.Writer {
	if c.JSON {
		return io.Discard
	}
	return s.out
}

func (c launchFlags) writeJSON(s streams, result any) error {
	if !c.JSON {
		return nil
	}
	return writeIndented(s.out, result)
}

func writeIndented(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// config keeps the hidden paths from a bot in the sandbox.
func (c launchFlags) config(command string, hidden ...string) (config player.Config, err error) {
	if len(c.Command) > 1 {
		return config, usagef("put the whole command in quotes: foothold %s %q", command, strings.Join(c.Command, " "))
	}
	p, err := player.ParsePlayer(c.Command[0])
	if p.Limit != (player.Limit{}) {
		return config, usagef("%s sets the limits itself, so it cannot take %v", command, p.Limit)
	}
	p.Folder, p.BareFEN, p.Options = cmp.Or(p.Folder, c.Folder), p.BareFEN || c.BareFEN, append(c.Option, p.Options...)
	p.Wrap, p.Memory = c.Wrap, int(c.Memory)
	config.Allowances = player.Allowances{
		Startup: c.Startup.Duration, Deadline: c.Deadline.Duration, Grace: c.Grace.Duration,
	}
	if err := cmp.Or(err, p.Validate(), config.Allowances.Validate()); err != nil {
		return config, usageError{err}
	}
	if config.Start, err = c.Board.start(); err != nil {
		return config, err
	}
	players := []player.Player{p}
	if err := c.confine(players, false, hidden...); err != nil {
		return config, err
	}
	config.Player, err = players[0].AsProgram()
	return config, err
}
