package cli

import (
	"example.com/foothold/internal/board/stats"
)

type statsCommand struct {
	JSON bool `name:"json" help:"Print one JSON object in place of the text."`
}

func (statsCommand) Help() string {
	return `The games are kept in games.pgn in your data folder, or in the folder that FOOTHOLD_HOME names.

Examples:

    foothold stats
    foothold stats --json`
}

func (c statsCommand) Run(s streams) error {
	summary, err := stats.Usual().Read()
	if err != nil {
		return err
	}
	summary.WriteSkipped(s.err)
	if !c.JSON {
		summary.WriteText(s.out)
		return nil
	}
	return writeIndented(s.out, summary)
}
