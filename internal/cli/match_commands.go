package cli

type matchCommands struct {
	Match matchCommand `cmd:"" help:"Play a match or a tournament between strategies and bots."`
}
