// Package cli is the foothold command line: flags, output and exit statuses.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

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

// streams is what a command's Run method reads and writes.
type streams struct {
	in       io.Reader
	out, err io.Writer
}

// usageError is a mistake in the command line, as against a failure of the work.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// interruptible is for commands with something to save or say on Ctrl-C.
// A second Ctrl-C ends the process at once.
func interruptible() (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

// Run carries out a command line and returns its exit status.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	exited := false
	parser := kong.Must(&commands{}, kong.Name("foothold"), kong.Writers(stdout, stderr),
		kong.Exit(func(int) { exited = true }))
	command, err := parser.Parse(args)
	if exited {
		return exitSuccess
	}
	if err != nil {
		err = usageError{err}
	} else {
		err = command.Run(streams{stdin, stdout, stderr})
	}
	if err == nil {
		return exitSuccess
	}
	fmt.Fprintf(stderr, "foothold: %v\n", err)
	if errors.As(err, new(usageError)) {
		return exitUsage
	}
	return exitFailure
}
