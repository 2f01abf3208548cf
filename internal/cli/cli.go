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

// asUsage blames an error, if there is one, on the command line.
func asUsage(err error) error {
	if err == nil {
		return nil
	}
	return usageError{err}
}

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
	if len(args) > 0 && args[0] == "help" {
		args = append(args[1:], "--help")
	}
	settings, plain := plainSettings(args)
	switch {
	case plain:
		ctx, stop := s.interruptible()
		defer stop()
		return new(engineCommand).serve(ctx, s, settings)
	case args[0] == "--help" || args[0] == "-h":
		printOverview(s.out)
		return nil
	case isFlag(args[0]):
		args = append([]string{"engine"}, args...)
	}
	grammar := commandNamed(args[0])
	if len(grammar) == 0 {
		grammar = commands() // Kong will say which is meant.
	}
	exited := false
	parser := newParser(grammar, kong.Writers(s.out, s.err), kong.Exit(func(int) { exited = true }))
	parsed, err := parser.Parse(forKong(parser.Model.Node, args))
	switch {
	case exited:
		return nil
	case err != nil:
		return usagef("%w\n%s", err, advice(err, args))
	}
	// Only a command whose Run method takes a context has Ctrl-C caught for it.
	stop := func() {}
	defer func() { stop() }()
	if err := parsed.BindToProvider(func() (ctx context.Context) {
		ctx, stop = s.interruptible()
		return ctx
	}); err != nil {
		return err
	}
	return parsed.Run(s)
}

// commonFlags go with every command.
type commonFlags struct {
	Version versionFlag `help:"Show the version and the commit."`
}

func newParser(grammar []command, options ...kong.Option) *kong.Kong {
	options = append(options, kong.Name("foothold"), kong.Vars{"games": gameNames("")},
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 100}))
	for _, c := range grammar {
		if engine, ok := c.grammar.(interface{ declareOptions() }); ok {
			engine.declareOptions()
		}
		var tags []string
		if c.audience == hidden {
			tags = []string{`hidden:""`}
		}
		options = append(options, kong.DynamicCommand(c.name, c.summary, "", c.grammar, tags...))
	}
	return kong.Must(new(commonFlags), options...)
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
	misplaced := slices.IndexFunc(args[1:], func(arg string) bool { return len(commandNamed(arg)) > 0 })
	if args[0] == "engine" && misplaced > 0 {
		return fmt.Sprintf("Put the command before its flags: foothold %s %s ...", args[1+misplaced], args[1])
	}
	help := "foothold --help"
	parse, ok := errors.AsType[*kong.ParseError](err)
	if ok && parse.Context != nil && parse.Context.Selected() != nil {
		help = "foothold " + parse.Context.Selected().Path() + " --help"
	}
	return fmt.Sprintf("Run %q for usage.", help)
}
