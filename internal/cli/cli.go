// Package cli is the foothold command line: flags, output and exit statuses.
package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/alecthomas/kong"
)

const (
	exitSuccess = 0
	exitFailure = 1
	exitUsage   = 2
)

// commands is the whole grammar, in the order that --help lists it.
type commands struct {
	EngineCommands engineCommands `embed:""`
	PlayCommands   playCommands   `embed:""`
	MatchCommands  matchCommands  `embed:""`
	ReportCommands reportCommands `embed:""`
	SolveCommands  solveCommands  `embed:""`
	TrainCommands  trainCommands  `embed:""`
}

// usageError is a mistake in the command line, as against a failure of the work.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// Run carries out a command line and returns its exit status.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	defer reportBrokenPipes()()
	out := newOutput(stdout)
	err := parseAndRun(args, streams{stdin, out, stderr, out.alive})
	// A command whose output failed may see only that it was interrupted.
	if err = cmp.Or(out.failure(), err); err == nil {
		return exitSuccess
	}
	fmt.Fprintf(stderr, "foothold: %v\n", err)
	if errors.As(err, new(usageError)) {
		return exitUsage
	}
	return exitFailure
}

func parseAndRun(args []string, s streams) error {
	exited := false
	parser := kong.Must(&commands{}, kong.Name("foothold"), kong.Writers(s.out, s.err),
		kong.Exit(func(int) { exited = true }))
	command, err := parser.Parse(args)
	switch {
	case exited:
		return nil
	case err != nil:
		return usageError{err}
	default:
		return command.Run(s)
	}
}
