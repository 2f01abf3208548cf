package cli

import (
	"fmt"

	"example.com/foothold/internal/course/skeleton"
)

type newCommand struct {
	Folder   string `arg:"" help:"Where to write the bot. It is made if need be, and nothing in it is replaced."`
	Language string `required:"" enum:"python,java,cpp" placeholder:"NAME" help:"python, java or cpp."`
	Method   string `enum:"alphabeta,mcts" default:"alphabeta" help:"The search to write: alphabeta, or mcts for Monte Carlo tree search."`
}

func (newCommand) Help() string {
	return `The bot is one file, with the rules of both games and the protocol. It plays a random move until you fill in the functions marked TODO.

Examples:

    foothold new mybot --language python
    foothold new mybot --language cpp --method mcts`
}

func (c newCommand) Run(s streams) error {
	if c.Folder == "" {
		return usagef("the folder's name is empty: use . for this one")
	}
	bot, err := skeleton.New(c.Language, c.Method)
	if err != nil {
		return err
	}
	path, err := bot.Write(c.Folder)
	if err != nil {
		return err
	}
	fmt.Fprintf(s.out, "Wrote %s. It plays a random move. In its folder, try:\n\n", path)
	if bot.Build != "" {
		fmt.Fprintf(s.out, "    %s\n", bot.Build)
	}
	fmt.Fprintf(s.out, "    foothold check %q\n\nThen fill in each TODO, and run:\n\n", bot.Run)
	fmt.Fprintf(s.out, "    foothold grade %q --method %s\n", bot.Run, c.Method)
	return nil
}
