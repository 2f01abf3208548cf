package cli

type reportCommands struct{}
