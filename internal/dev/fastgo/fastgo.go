// Package fastgo runs the go command with the settings that give arm64 and WebAssembly their vector kernels.
// Neither go.mod nor a flag can hold them, and each shell has its own way to set the environment.
package fastgo

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
)

// Toolchain is exact, since package simd is an experiment that the next Go may change.
const Toolchain = "go1.27.3"

// Settings are the variables of the environment. .goreleaser.yaml repeats them.
func Settings() []string { return []string{"GOTOOLCHAIN=" + Toolchain, "GOEXPERIMENT=simd"} }

// Command is the go command with the settings.
func Command(args ...string) *exec.Cmd {
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), Settings()...)
	return command
}

// Fetch has the go command download the toolchain, unless it is installed or was downloaded before.
func Fetch() error {
	output, err := Command("version").CombinedOutput()
	if err != nil {
		return fmt.Errorf("cannot fetch %s for the fast build: %w\n%s", Toolchain, err, bytes.TrimSpace(output))
	}
	return nil
}
