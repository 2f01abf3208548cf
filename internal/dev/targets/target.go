package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"example.com/foothold/internal/dev/fastgo"
	"example.com/foothold/internal/dev/reloop"
)

// target is a way to build the engine.
type target struct {
	// environment and flags are for the go command.
	environment, flags []string
	// runner is the program that runs the build, or "" if the machine does.
	runner string
}

const node = "node"

func targets() map[string]target {
	arm64 := target{environment: []string{"GOARCH=arm64"}}
	if runtime.GOARCH != "arm64" {
		arm64.runner = "qemu-aarch64"
	}
	return map[string]target{
		"native": {},
		"purego": {flags: []string{"-tags=purego"}},
		"arm64":  arm64,
		"wasm":   {environment: []string{"GOOS=js", "GOARCH=wasm"}, runner: node},
	}
}

func (t target) goCommand(verb string, args ...string) (string, error) {
	command := fastgo.Command(slices.Concat([]string{verb}, t.flags, args)...)
	command.Env, command.Stderr = append(command.Env, t.environment...), os.Stderr
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", verb, err)
	}
	return strings.TrimSpace(string(output)), nil
}

func (t target) vet(directories []string) error {
	var packages []string
	for _, directory := range directories {
		packages = append(packages, "./"+directory)
	}
	_, err := t.goCommand("vet", packages...)
	return err
}

// program is a package's tests and benchmarks, built for a target.
type program struct {
	directory string
	command   []string
}

// build treats WebAssembly as the site's builder does. The nodes are counted and timed with the profile, as released.
func (t target) build(folder scratch, directory string) (program, error) {
	own, err := os.MkdirTemp(string(folder), "")
	if err != nil {
		return program{}, err
	}
	path := filepath.Join(own, "tests.exe")
	profile := "-pgo=off"
	if directory == benchPackage {
		profile = "-pgo=default.pgo"
	}
	if _, err := t.goCommand("test", profile, "-c", "-vet=off", "-o", path, "./"+directory); err != nil {
		return program{}, err
	}
	switch t.runner {
	case "":
		return program{directory, []string{path}}, nil
	case node:
		root, err := t.goCommand("env", "GOROOT")
		if err != nil {
			return program{}, err
		}
		glue := filepath.Join(root, "lib", "wasm", "wasm_exec_node.js")
		return program{directory, []string{node, "--stack-size=8192", glue, path}}, reloop.RewriteFile(path, true)
	default:
		return program{directory, []string{t.runner, path}}, nil
	}
}

func (p program) run(args ...string) (string, error) {
	command := exec.Command(p.command[0], slices.Concat(p.command[1:], args)...)
	// Go's glue for WebAssembly has room for only a small environment.
	command.Dir, command.Env = p.directory, []string{"TMPDIR=" + os.TempDir()}
	output, err := command.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%w\n%s", err, output)
	}
	return string(output), nil
}
