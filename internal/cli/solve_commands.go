package cli

type solveCommands struct {
	Solve solveCommand `cmd:"" help:"Prove a position's final margin under perfect play."`
}
