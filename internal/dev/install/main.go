// Command install is go install with the settings for the fast build. Any arguments are flags for go install.
//
//	go run ./internal/dev/install
package main

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"example.com/foothold/internal/dev/fastgo"
)

func main() {
	if err := install(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "install:", err)
		os.Exit(1)
	}
}

func install(flags []string) error {
	processor, err := exec.Command("go", "env", "GOARCH").Output()
	if err != nil {
		return err
	}
	args := slices.Concat([]string{"install"}, flags, []string{"example.com/foothold"})
	command := exec.Command("go", args...)
	// The kernels of amd64 are assembly, which any Go builds.
	if strings.TrimSpace(string(processor)) == "arm64" {
		if err := fastgo.Fetch(); err != nil {
			return fmt.Errorf("%w\n\"go install .\" uses your own Go, and gives a slower program", err)
		}
		command = fastgo.Command(args...)
	}
	command.Stdout, command.Stderr = os.Stdout, os.Stderr
	return command.Run()
}
