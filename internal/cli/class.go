package cli

import (
	"cmp"
	"io"
	"time"

	"example.com/foothold/internal/course/class"
	"example.com/foothold/internal/player"
)

// classMoveTime is short enough for thirty students' round robin to take minutes on two cores.
const classMoveTime = 25 * time.Millisecond

type classCommand struct {
	Submissions string   `arg:"" help:"A zip or a folder, from Moodle, Canvas or GitHub Classroom or made by hand, or one student's own."`
	Out         string   `default:"class-results" placeholder:"FOLDER" help:"Where the grades, the pages and the finished work are kept. Without it, class-results."`
	Roster      string   `placeholder:"FILE" help:"The platform's gradebook, as CSV: it gives real names and IDs, and shows who sent nothing."`
	One         bool     `help:"The download is one student's project, and not a class."`
	DryRun      bool     `help:"Only print who has which submission, and by which key."`
	Overwrite   bool     `help:"Replace the results of a class that shares no student with this download."`
	Title       string   `placeholder:"TEXT" help:"The assignment's title, which heads the marks in import.csv."`
	Aliases     bool     `help:"Show aliases for the students' names, wherever a classmate could read them."`
	Redo        []string `placeholder:"NAME" sep:"none" help:"Build, grade and play this student again, though nothing has changed. May be repeated."`
	Seed        *uint64  `placeholder:"N" help:"Fixes the grader's positions, the openings, the draw and the players' seeds. Without it, the folder's own, which a new folder draws."`

	Exam       examFlags `embed:"" group:"Grading"`
	GradeDepth int       `group:"Grading" default:"4" help:"The deepest search to ask for. It is --depth of foothold grade."`

	sandboxFlags

	BuildTime seconds  `group:"Players" default:"2m" help:"The longest that a build may take."`
	Yardstick []string `group:"Players" placeholder:"STRATEGY" sep:"none" help:"A built-in player that every student meets. May be repeated. Without it: easy, medium and hard."`

	Shared tournamentFlags `embed:"" set:"memory=512" set:"movetime=25 ms" set:"deadline=5s"` //nolint:staticcheck // kong repeats the tag

	Games     int `group:"Schedule" default:"2" help:"Games for each pairing, an even number."`
	Opponents int `group:"Schedule" default:"32" help:"In a round robin of a larger class, each student meets about so many classmates."`
}

func (classCommand) Help() string {
	return `A student's bot is run.sh if there is one, after build.sh. Otherwise it is the program in Python, Java, C, C++, JavaScript or Go that answers ugi.

Each bot is built and run in a sandbox, graded as by "foothold grade", and entered in a tournament as by "foothold match". A broken submission stops nothing. Run the same command again after a resubmission or an interruption, and it does only what is new.

Examples:

  foothold class download.zip --out results --roster gradebook.csv
  foothold class download.zip --out hw2 --roster gradebook.csv --title "Homework 2" --marks rules=30,search=70
  foothold class repositories --out ladder --game towers --aliases
  foothold class my-submission.zip`
}

func (c classCommand) Run(s streams) error {
	config, err := c.config(s.Notice)
	if err != nil {
		return err
	}
	ctx, stop := s.interruptible()
	defer stop()
	var result interface{ WriteText(io.Writer) error }
	if c.DryRun {
		result, err = class.DryRun(config, s.Notice)
	} else {
		result, err = class.Run(ctx, config, s)
	}
	if err != nil {
		return err
	}
	if c.Shared.JSON {
		return writeIndented(s.out, result)
	}
	return result.WriteText(s.out)
}

func (c classCommand) config(notice func(string)) (config class.Config, err error) {
	config = class.Config{
		Submissions: c.Submissions, Out: c.Out, Encoding: c.Shared.encoding(), Aliases: c.Aliases, Redo: c.Redo,
		NoSandbox: c.NoSandbox, Shared: c.Share, BuildTime: c.BuildTime.Duration, Opponents: c.Opponents,
		Roster: c.Roster, One: c.One, Overwrite: c.Overwrite, Title: c.Title, Seed: c.Seed,
	}
	if len(c.Yardstick) == 0 {
		c.Yardstick = []string{"easy", "medium", "hard"}
	}
	if config.Match, err = c.Shared.config(c.Yardstick, notice); err != nil {
		return config, err
	}
	config.Match.Games = c.Games
	config.Match.Limit = cmp.Or(config.Match.Limit, player.Limit{MoveTime: classMoveTime})
	config.Exam, err = c.Exam.config(config.Match.Start, c.GradeDepth, 0)
	if err := cmp.Or(err, config.Validate()); err != nil {
		return config, usageError{err}
	}
	return config, nil
}
