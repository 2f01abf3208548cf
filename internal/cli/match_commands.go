package cli

type matchCommands struct{}
