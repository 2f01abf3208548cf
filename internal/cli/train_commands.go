package cli

type trainCommands struct {
	Train trainCommand `cmd:"" help:"Learn the evaluation of 8×8 Towers from self-play."`
}
