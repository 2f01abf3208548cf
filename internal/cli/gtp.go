package cli

import (
	"context"
	"time"

	"example.com/foothold/position"
	"example.com/foothold/protocol"
	"example.com/foothold/protocol/gtp"
	"example.com/foothold/search"
)

type gtpCommand struct {
	optionFlags
	FEN      string `name:"fen" placeholder:"FEN" help:"Begin each game from this position, which also gives the size."`
	Movetime *int32 `group:"Limits" placeholder:"MS" help:"The most time for a move. With no limit and no clock, it is a second."`
	Depth    *int32 `group:"Limits" placeholder:"N" help:"The most plies to search."`
	Nodes    *int64 `group:"Limits" placeholder:"N" help:"The most nodes to search."`
}

func (*gtpCommand) Help() string {
	return `GoGui learns the rules from the engine, so it plays both games. Red is black. Choose the game and the size with flags.

Examples:

    gogui -program "foothold gtp --game towers --level 4"
    printf 'play black B6\ngenmove white\nshowboard\n' | foothold gtp --movetime 100`
}

func (c *gtpCommand) Run(ctx context.Context, s streams) error {
	settings, err := c.settings()
	if err != nil {
		return err
	}
	limits := search.Limits{
		MoveTime: time.Duration(searchLimit(c.Movetime)) * time.Millisecond,
		Depth:    int(searchLimit(c.Depth)),
		Nodes:    searchLimit(c.Nodes),
	}
	config := gtp.Config{Settings: settings, Limits: limits, Version: version()}
	if c.FEN != "" {
		start, err := startOf(c.FEN, settings)
		if err != nil {
			return err
		}
		config.Start = &start
	}
	defer spareProcessors()()
	return gtp.Serve(ctx, s.in, s.out, config)
}

// startOf reads --fen. As everywhere, its letters tell the game unless --game names another than the default.
func startOf(fen string, settings protocol.Settings) (position.Position, error) {
	board := boardFlags{Game: &settings.Game, Size: settings.Size}
	if game, err := position.GameOfFEN(fen); err == nil && settings.Game == protocol.DefaultSettings().Game {
		board.Game = &game
	}
	return board.parseFEN(fen)
}

// searchLimit is a flag as [search.Limits] reads it: 0 if it is not given, and negative for the least search.
func searchLimit[T int32 | int64](flag *T) T {
	switch {
	case flag == nil:
		return 0
	case *flag <= 0:
		return -1
	default:
		return *flag
	}
}
