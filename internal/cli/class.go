package cli

type classCommand struct{}
