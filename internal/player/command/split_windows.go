package command

import "golang.org/x/sys/windows"

func splitWords(command string) ([]string, error) { return windows.DecomposeCommandLine(command) }

// Join quotes words so that [Split] gives them back.
func Join(words []string) string { return windows.ComposeCommandLine(words) }
