package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"

	"example.com/foothold/internal/course/build"
	"example.com/foothold/internal/course/gradescope"
	"example.com/foothold/internal/format/safefile"
)

// gradescopeMemory, in MiB, leaves the grader room in the service's smallest container.
const gradescopeMemory = 512

type gradescopeCommand struct {
	Submission string  `arg:"" help:"The submission's folder, which is built in."`
	Results    string  `arg:"" help:"Where results.json goes."`
	Time       seconds `default:"9m" help:"The time for the build and the grading together."`
	BuildTime  seconds `default:"2m" help:"The longest that a build may take."`
}

func (gradescopeCommand) Help() string {
	return `The flags of "foothold grade" are read from stdin, one word a line, where no other process can see them. Without --seed, each run draws its own.`
}

func (c gradescopeCommand) Run(ctx context.Context, s streams) error {
	lines, err := io.ReadAll(s.in)
	if err != nil {
		return err
	}
	var g gradeCommand
	args := []string{"grade", "./bot", fmt.Sprint("--seed=", rand.Uint64())} // The build replaces the command.
	args = append(args, strings.FieldsFunc(string(lines), func(r rune) bool { return r == '\n' })...)
	if _, err := newParser([]command{{name: "grade", grammar: &g}}).Parse(args); err != nil {
		return usageError{err}
	}
	g.Launch.Memory = cmp.Or(g.Launch.Memory, gradescopeMemory)
	launch, err := g.Launch.config("grade", c.Results)
	if err != nil {
		return err
	}
	builder := build.Builder{Sandbox: launch.Sandbox, Time: c.BuildTime.Duration, Memory: launch.Memory, Launch: launch}
	autograder := gradescope.Autograder{Builder: builder, Time: c.Time.Duration}
	if autograder.Exam, err = g.Exam.config(launch.Start, g.Depth, g.Seed); err != nil {
		return usageError{err}
	}
	fmt.Fprintln(s.out, "The seed is", g.Seed)
	return safefile.Write(c.Results, func(file io.Writer) error {
		results, err := autograder.Grade(ctx, c.Submission)
		if err != nil {
			return fmt.Errorf("the submission was not graded: %w", err)
		}
		return writeIndented(file, results)
	})
}
