// Package cli is the foothold command line: flags, output and exit statuses.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"example.com/foothold/position"
)

const (
	exitSuccess = 0
	exitFailure = 1
	exitUsage   = 2
	// exitClosedPipe is what a shell reports of any filter that SIGPIPE ends.
	exitClosedPipe = 141
)

// usageError is a mistake in the command line, as against a failure of the work.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// Run carries out a command line and returns its exit status.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	defer reportBrokenPipes()()
	s := newStreams(stdin, stdout, stderr)
	err := parseAndRun(args, s)
	s.erase()
	// A command whose output failed may see only that it was interrupted.
	err = cmp.Or(context.Cause(s.outputAlive), err)
	switch {
	case err == nil:
		return exitSuccess
	case errors.Is(err, errClosedPipe):
		return exitClosedPipe
	}
	fmt.Fprintf(stderr, "foothold: %v\n", err)
	if errors.As(err, new(usageError)) {
		return exitUsage
	}
	return exitFailure
}

func parseAndRun(args []string, s streams) error {
	args = attachNegatives(foldOptionCase(args))
	if len(args) > 0 && args[0] == "help" {
		args = append(args[1:], "--help")
	}
	if engine, ok := parseEngineAlone(args); ok {
		return engine.Run(s)
	}
	exited := false
	parser := newParser(s, func(int) { exited = true })
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") {
		// A first word is a command, and a mistyped one gets kong's "did you mean".
		parser.Model.DefaultCmd = nil
		args = gatherList(subcommand(parser.Model.Node, args[0]), args)
	}
	command, err := parser.Parse(args)
	switch {
	case exited:
		return nil
	case err != nil:
		return usagef("%w\n%s", err, advice(err, args))
	default:
		return command.Run(s)
	}
}

func newParser(s streams, exit func(int)) *kong.Kong {
	return kong.Must(newCommands(), kong.Name("foothold"), kong.Description(description), kong.Writers(s.out, s.err),
		kong.Vars{"games": gameNames("")}, kong.Exit(exit), kong.Help(printHelp), kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 100}))
}

// gameNames lists the games for a message, each after a prefix: "cotanak or towers".
func gameNames(prefix string) string {
	var names []string
	for _, game := range position.Games() {
		names = append(names, prefix+game.String())
	}
	return strings.Join(names, " or ")
}

func addGameAdvice() string { return "add " + gameNames("--game ") }

// advice is what to try after a parse error.
func advice(err error, args []string) string {
	help := "foothold --help"
	if parse, ok := errors.AsType[*kong.ParseError](err); ok && parse.Context != nil {
		root := parse.Context.Model.Node
		if node := parse.Context.Selected(); node != nil && node != root.DefaultCmd {
			help = "foothold " + node.Path() + " --help"
		} else if i := slices.IndexFunc(args, func(arg string) bool { return subcommand(root, arg) != nil }); i > 0 {
			return fmt.Sprintf("Put the command before its flags: foothold %s %s ...", args[i], args[0])
		}
	}
	return fmt.Sprintf("Run %q for usage.", help)
}

// subcommand finds a command by name, or is nil.
func subcommand(parent *kong.Node, name string) *kong.Node {
	if i := slices.IndexFunc(parent.Children, func(child *kong.Node) bool { return child.Name == name }); i >= 0 {
		return parent.Children[i]
	}
	return nil
}
