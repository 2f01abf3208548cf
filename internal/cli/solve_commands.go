package cli

type solveCommands struct{}
