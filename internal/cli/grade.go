package cli

import (
	"fmt"
	"io"
	"strings"
	"time"

	"example.com/foothold/internal/course/check"
	"example.com/foothold/internal/course/grade"
	"example.com/foothold/internal/format/safefile"
	"example.com/foothold/internal/player"
	"example.com/foothold/position"
)

type gradeCommand struct {
	Launch     launchFlags `embed:""`
	Exam       examFlags   `embed:""`
	Depth      int         `default:"4" help:"The deepest search to ask for, 1 to 8."`
	Seed       uint64      `default:"1" help:"Chooses the positions. The same seed gives the same ones."`
	JSON       bool        `name:"json" help:"Print the result as one JSON object."`
	Gradescope string      `placeholder:"FILE" help:"Also write the result as Gradescope's results.json."`
}

// examFlags say what a bot is asked when it is graded, by grade or by class.
type examFlags struct {
	Formula      formulaFlags `embed:""`
	Positions    int          `default:"240" help:"How many positions the search step asks about."`
	Skip         []string     `placeholder:"STEP" help:"Steps to leave out: rules, search, pruning, endgame, accuracy."`
	AccuracyTime string       `default:"100ms" help:"The time for a move in the accuracy step."`
}

func (gradeCommand) Help() string {
	return `There are five steps. rules is what check asks of a bot that only plays matches. search sends go depth N, and wants one of the best moves by the formula, and the right score if one is printed. pruning wants the reported nodes to be well under minimax's. endgame wants a win or a draw kept where the whole game lies within the depth. accuracy measures the cells lost against perfect play.

A fault shows the smallest position that failed, and names the likely bug. The exit status is 1 if there is a fault.

Examples:

  foothold grade "python3 bot.py"
  foothold grade ./bot --game towers --strategy globalist --depth 3
  foothold grade "java Bot" --skip accuracy --gradescope results.json`
}

func (f examFlags) config(start position.Position, depth int, seed uint64) (config grade.Config, err error) {
	config = grade.Config{Start: start, Depth: depth, Positions: f.Positions, Seed: seed, Skip: f.Skip}
	if config.Strategy, config.Weights, err = f.Formula.formula(); err != nil {
		return config, err
	}
	if config.MoveTime, err = player.ParseTime(f.AccuracyTime, time.Millisecond); err != nil {
		return config, fmt.Errorf("--accuracy-time: %w", err)
	}
	return config, config.Validate()
}

func (c gradeCommand) Run(s streams) error {
	launch, err := c.Launch.config("grade")
	if err != nil {
		return usageError{err}
	}
	config, err := c.Exam.config(launch.Start, c.Depth, c.Seed)
	if err != nil {
		return usageError{err}
	}
	if err := c.Launch.sandboxed(&launch, c.Gradescope); err != nil {
		return err
	}
	var result *grade.Result
	if c.Gradescope == "" {
		result, err = c.grade(s, config, launch)
	} else {
		// Grading inside Write finds a wrong folder before the work is done.
		err = safefile.Write(c.Gradescope, func(file io.Writer) (err error) {
			if result, err = c.grade(s, config, launch); err != nil {
				return err
			}
			return writeIndented(file, result.Gradescope())
		})
	}
	if err == nil && !result.Passed {
		return fmt.Errorf("the bot has a fault in: %s", strings.Join(result.With(check.Fault), ", "))
	}
	return err
}

func (c gradeCommand) grade(s streams, config grade.Config, launch player.Config) (*grade.Result, error) {
	ctx, stop := s.interruptible()
	defer stop()
	var progress func(grade.Step)
	if !c.JSON {
		fmt.Fprintf(s.out, "Grading %q at %s, %d×%[3]d, by the formula of %v, to depth %d.\n\n",
			launch.Command, config.Start.Game().Title(), config.Start.Size(), config.Strategy, config.Depth)
		progress = func(step grade.Step) { fmt.Fprint(s.out, step.Text()) }
	}
	exam, err := grade.NewExam(ctx, config)
	if err != nil {
		return nil, err
	}
	result, err := exam.Grade(ctx, launch, progress)
	if err != nil {
		return nil, err
	}
	if c.JSON {
		return result, writeIndented(s.out, result)
	}
	fmt.Fprintf(s.out, "\n%s\n", result.Summary())
	return result, nil
}
