package cli

type trainCommands struct{}
