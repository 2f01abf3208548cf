package cli

type playCommands struct{}
