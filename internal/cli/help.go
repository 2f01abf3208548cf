package cli

import (
	"fmt"

	"github.com/alecthomas/kong"
)

const description = `Foothold plays, solves and referees Age of Çotanak and Towers of Influence.

With no command it is an engine that speaks UGI and UCI.

Examples:

    foothold serve
    foothold play --game towers
    echo 'go depth 8' | foothold --game towers --strategy limiter
    foothold match medium hard --games 100
    foothold check "python3 bot.py"
    foothold solve --size 5

The exit status is 0 for success, 1 for a failed check or run, and 2 for wrong usage.`

// printHelp adds the engine's flags to the first page, since they need no command.
func printHelp(options kong.HelpOptions, ctx *kong.Context) error {
	if root := ctx.Model.Node; ctx.Selected() == nil && root.DefaultCmd != nil {
		root.Flags = append(root.Flags, root.DefaultCmd.Flags...)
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
