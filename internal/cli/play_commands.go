package cli

type playCommands struct {
	Serve  serveCommand  `cmd:"" help:"Play and analyse in the browser."`
	Play   playCommand   `cmd:"" help:"Play in the terminal."`
	Review reviewCommand `cmd:"" help:"Show the cells that each move of a game lost."`
	Stats  statsCommand  `cmd:"" help:"Show your results against the computer."`
}
