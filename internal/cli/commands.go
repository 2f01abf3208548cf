package cli

// commands is the whole grammar, in the order that --help lists it, grouped by who uses each.
type commands struct {
	Version versionFlag `help:"Show the version and the commit."`

	Serve  serveCommand  `cmd:"" group:"For players:" help:"Play and analyse in the browser."`
	Play   playCommand   `cmd:"" group:"For players:" help:"Play in the terminal."`
	Review reviewCommand `cmd:"" group:"For players:" help:"Show the cells that each move of a game lost."`
	Stats  statsCommand  `cmd:"" group:"For players:" help:"Show your results against the computer."`

	Check checkCommand `cmd:"" group:"For students:" help:"Test an engine of your own, and learn what to mend."`
	Grade gradeCommand `cmd:"" group:"For students:" help:"Grade a bot's search, and name its likely bug."`
	Tree  treeCommand  `cmd:"" group:"For students:" help:"Show the textbook search of a position, and what pruning cuts."`
	Perft perftCommand `cmd:"" group:"For students:" help:"Count move sequences, to check a move generator."`

	Class  classCommand  `cmd:"" group:"For teachers:" help:"Build, grade and rank a class's submissions."`
	Match  matchCommand  `cmd:"" group:"For teachers:" help:"Play a match or a tournament between strategies and bots."`
	Report reportCommand `cmd:"" group:"For teachers:" help:"Join game records into standings, ratings, a gradebook or a web page."`

	Engine     engineCommand     `cmd:"" group:"For engine authors:" default:"withargs" help:"Speak UGI and UCI on stdin and stdout. This is the default."`
	GTP        gtpCommand        `cmd:"" group:"For engine authors:" name:"gtp" help:"Speak GTP on stdin and stdout, for GoGui."`
	Solve      solveCommand      `cmd:"" group:"For engine authors:" help:"Prove a position's final margin under perfect play."`
	Verify     verifyCommand     `cmd:"" group:"For engine authors:" help:"Check the certificate of a Towers proof."`
	Completion completionCommand `cmd:"" group:"For engine authors:" help:"Print the script that makes a shell complete these commands."`

	Bench benchCommand `cmd:"" group:"For maintainers:" help:"Run a fixed set of searches, and show the nodes and the speed."`
	Book  bookCommand  `cmd:"" group:"For maintainers:" help:"Make an opening book."`
	Train trainCommand `cmd:"" group:"For maintainers:" help:"Learn the evaluation of 8×8 Towers from self-play."`

	Complete completeCommand `cmd:"" hidden:"" help:"List the completions of a command line."`
}

func newCommands() *commands {
	return &commands{Engine: engineCommand{optionFlags: newOptionFlags()}, GTP: gtpCommand{optionFlags: newOptionFlags()}}
}
