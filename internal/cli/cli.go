// Package cli is the foothold command line: flags, output and exit statuses.
package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/alecthomas/kong"
)

const (
	exitSuccess = 0
	exitFailure = 1
	exitUsage   = 2
)

// commands is the whole grammar, in the order that --help lists it.
type commands struct {
	Version versionFlag `help:"Show the version and the commit."`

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
	parser := newParser(s, func(int) { exited = true })
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") {
		// A first word is a command, and a mistyped one gets kong's "did you mean".
		parser.Model.DefaultCmd = nil
	}
	command, err := parser.Parse(args)
	switch {
	case exited:
		return nil
	case err != nil:
		return usagef("%w\nRun \"%s --help\" for usage.", err, commandPath(err))
	default:
		return command.Run(s)
	}
}

func newParser(s streams, exit func(int)) *kong.Kong {
	grammar := &commands{EngineCommands: newEngineCommands()}
	return kong.Must(grammar, kong.Name("foothold"), kong.Description(description), kong.Writers(s.out, s.err),
		kong.Exit(exit), kong.Help(printHelp), kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 100}))
}

// commandPath is as much of a command as was understood before a parse error.
func commandPath(err error) string {
	if parse, ok := errors.AsType[*kong.ParseError](err); ok && parse.Context != nil {
		if node := parse.Context.Selected(); node != nil && node != node.Parent.DefaultCmd {
			return "foothold " + node.Path()
		}
	}
	return "foothold"
}
