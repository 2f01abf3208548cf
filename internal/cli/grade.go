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
	Method       grade.Method `enum:"alphabeta,mcts" default:"alphabeta" help:"The search that is asked for: alphabeta, or mcts for Monte Carlo tree search."`
	Marks        grade.Marks  `placeholder:"STEP=N,..." help:"What each step is worth, as in rules=10,search=35. The others are then worth nothing. Only this runs the step deepening."`
	Formula      formulaFlags `embed:""`
	Positions    int          `default:"240" help:"How many positions the search step asks about."`
	Skip         []string     `placeholder:"STEP" help:"Steps to leave out: rules, search, pruning, endgame, accuracy."`
	AccuracyTime milliseconds `default:"100ms" help:"The time for a move in the accuracy and deepening steps."`
}

func (gradeCommand) Help() string {
	return `rules is what check asks of a bot that only plays matches. search sends go depth N, and wants one of the best moves by the formula; with --method mcts it sends go nodes N, and wants a winning move. pruning wants the reported nodes to be well under minimax's. endgame wants a win or a draw kept. deepening wants a timed move to come from a finished depth. accuracy measures the cells lost against perfect play.

A fault shows a small position that failed, and names the bug if it is a known one. The exit status is 1 if there is a fault.

Examples:

  foothold grade "python3 bot.py"
  foothold grade ./bot --game towers --strategy globalist --depth 3
  foothold grade "python3 bot.py" --method mcts
  foothold grade "java Bot" --marks rules=10,search=35,pruning=15 --gradescope results.json`
}

func (f examFlags) config(start position.Position, depth int, seed uint64) (config grade.Config, err error) {
	config = grade.Config{
		Start: start, Method: f.Method, Depth: depth, Positions: f.Positions, Seed: seed,
		MoveTime: f.AccuracyTime.Duration, Skip: f.Skip, Marks: f.Marks,
	}
	config.Strategy, config.Weights, err = f.Formula.formula()
	return config, cmp.Or(err, config.Validate())
}

func (c gradeCommand) Run(s streams) error {
	last := c.Launch.Command[len(c.Launch.Command)-1]
	if new(grade.Marks).UnmarshalText([]byte(last)) == nil {
		return usagef("%.40q belongs in --marks: write them with no spaces, as in rules=10,search=35", last)
	}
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
	fmt.Fprintf(text, "Grading %q at %s.\n\n", c.Launch.Command[0], config.Heading())
	exam, err := grade.NewExam(ctx, config)
	if err != nil {
		return nil, err
	}
	result, err := exam.Grade(ctx, launch, func(step grade.Step) { fmt.Fprint(text, step.Text()) })
	if err != nil {
		return nil, fmt.Errorf("the bot was not graded: %w", err)
	}
	return result.Weighted(config.Marks), nil
}
