package cli

import (
	"cmp"
	"fmt"
	"io"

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
	Gradescope string      `placeholder:"FILE" help:"Also write the result as Gradescope's results.json."`
}

// examFlags say what a bot is asked when it is graded, by grade or by class.
type examFlags struct {
	Formula      formulaFlags `embed:""`
	Positions    int          `default:"240" help:"How many positions the search step asks about."`
	Skip         []string     `placeholder:"STEP" help:"Steps to leave out: rules, search, pruning, endgame, accuracy."`
	AccuracyTime milliseconds `default:"100ms" help:"The time for a move in the accuracy step."`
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
	config = grade.Config{Start: start, Depth: depth, Positions: f.Positions, Seed: seed, MoveTime: f.AccuracyTime.Duration, Skip: f.Skip}
	config.Strategy, config.Weights, err = f.Formula.formula()
	return config, cmp.Or(err, config.Validate())
}

func (c gradeCommand) Run(s streams) error {
	launch, err := c.Launch.config("grade", c.Gradescope)
	if err != nil {
		return err
	}
	config, err := c.Exam.config(launch.Start, c.Depth, c.Seed)
	if err != nil {
		return usageError{err}
	}
	var result *grade.Result
	gradeInto := func(gradescope io.Writer) (err error) {
		if result, err = c.grade(s, config, launch); err != nil {
			return err
		}
		return writeIndented(gradescope, result.Gradescope())
	}
	if c.Gradescope == "" {
		err = gradeInto(io.Discard)
	} else {
		err = safefile.Write(c.Gradescope, gradeInto) // A wrong folder is found before the work is done.
	}
	if err != nil {
		return err
	}
	fmt.Fprintf(c.Launch.text(s), "\n%s\n", result.Summary())
	return cmp.Or(c.Launch.writeJSON(s, result), result.Err("the bot has a fault in"))
}

func (c gradeCommand) grade(s streams, config grade.Config, launch player.Config) (*grade.Result, error) {
	ctx, stop := s.interruptible()
	defer stop()
	text := c.Launch.text(s)
	fmt.Fprintf(text, "Grading %q at %s, %d×%[3]d, by the formula of %v, to depth %d.\n\n",
		c.Launch.Command[0], config.Start.Game().Title(), config.Start.Size(), config.Strategy, config.Depth)
	exam, err := grade.NewExam(ctx, config)
	if err != nil {
		return nil, err
	}
	return exam.Grade(ctx, launch, func(step grade.Step) { fmt.Fprint(text, step.Text()) })
}
