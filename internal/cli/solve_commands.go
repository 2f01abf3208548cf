package cli

type solveCommands struct {
	Solve solveCommand `cmd:"" help:"Prove a position's final margin under perfect play."`
	Book  bookCommand  `cmd:"" help:"Make the opening book for 6×6 Çotanak."`
}
