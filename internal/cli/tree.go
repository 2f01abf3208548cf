package cli

type treeCommand struct{}
