package cli

import (
	"context"
	"runtime"

	"example.com/foothold/protocol"
)

type engineCommand struct {
	optionFlags
	Strict bool `help:"Stop at the first bad line, with its error on stderr and exit status 1."`
}

func (*engineCommand) Help() string {
	return `It prints nothing until spoken to. Type help to list its commands. Each flag but --strict is also an option that setoption changes.

Examples:

    echo 'go movetime 500' | foothold --game towers
    printf 'position startpos moves b6\nd\neval\n' | foothold
    foothold --strict --strategy hard < script.txt`
}

func (c *engineCommand) Run(ctx context.Context, s streams) error {
	settings, err := c.settings()
	if err != nil {
		return err
	}
	return c.serve(ctx, s, settings)
}

func (c *engineCommand) serve(ctx context.Context, s streams, settings protocol.Settings) error {
	defer spareProcessors()()
	return protocol.Serve(ctx, s.in, s.out, protocol.Config{Settings: settings, Version: version(), Strict: c.Strict})
}

// spareProcessors lets input be read at once while a search runs on every core.
// Go would otherwise make the reader wait up to 10 ms for a search's turn to end.
func spareProcessors() (undo func()) {
	const readerAndEventLoop = 2
	runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + readerAndEventLoop)
	return runtime.SetDefaultGOMAXPROCS
}
