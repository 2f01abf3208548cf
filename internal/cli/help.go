package cli

import (
	"fmt"

	"github.com/alecthomas/kong"
)

const description = `Foothold plays and solves Age of Çotanak and Towers of Influence, and referees and grades bots that play them.

With no command it is an engine that speaks UGI and UCI.

Examples:

    foothold serve
    foothold play --game towers
    echo 'go depth 8' | foothold --game towers --strategy limiter
    foothold check "python3 bot.py"
    foothold tree 3 --size 4
    foothold class submissions.zip --out results
    foothold match medium hard --games 100
    foothold solve --size 5

The exit status is 0 for success, 1 for a failed check or run, and 2 for wrong usage.`

// printHelp adds the engine's flags to the first page, below the commands, since they need no command.
func printHelp(options kong.HelpOptions, ctx *kong.Context) error {
	if root := ctx.Model.Node; ctx.Selected() == nil && root.DefaultCmd != nil {
		root.Flags = append(root.Flags, root.DefaultCmd.Flags...)
		options.FlagsLast = true
	}
	return kong.DefaultHelpPrinter(options, ctx)
}

type versionFlag bool

// BeforeReset is kong's hook for flags that act before the others are checked.
func (versionFlag) BeforeReset(app *kong.Kong) error {
	fmt.Fprintln(app.Stdout, "foothold", longVersion())
	app.Exit(exitSuccess)
	return nil
}
