package cli

type verifyCommand struct{}
