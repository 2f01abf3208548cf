// Command targets builds the engine with each set of kernels, to test or to time them.
// Run it from the top of the repository:
//
//	go run ./internal/dev/targets --help
package main

import (
	"fmt"
	"os"

	"github.com/alecthomas/kong"
)

// scratch is the folder of the built programs.
type scratch string

func main() {
	var commands struct {
		Test  testCommand  `cmd:"" help:"Vet and test the kernels of some targets, and check the bench count."`
		Speed speedCommand `cmd:"" help:"Time the same work on each target that this machine runs without emulation."`
	}
	parsed := kong.Parse(&commands, kong.Description("Test or time the engine with each set of kernels."))
	folder, err := os.MkdirTemp("", "foothold-targets")
	parsed.FatalIfErrorf(err)
	err = parsed.Run(scratch(folder))
	_ = os.RemoveAll(folder) // It is among the temporary files.
	parsed.FatalIfErrorf(err)
}

// withKernels is the packages that have kernels, and the one that pins the count of nodes.
var withKernels = []string{
	"internal/lanes", "position", "eval/network", trainPackage,
	"search/solver/internal/cost", "search/solver/internal/cotanak", "search/solver/internal/towers", benchPackage,
}

// trainPackage has tests that play games into locked files, so only those of its kernels are run.
const trainPackage = "internal/train"

type testCommand struct {
	Targets []string `arg:"" enum:"native,purego,arm64,wasm" help:"Any of native, purego, arm64 and wasm."`
}

func (c *testCommand) Run(folder scratch) error {
	for _, name := range c.Targets {
		t := targets()[name]
		if err := t.vet(withKernels); err != nil {
			return err
		}
		for _, directory := range withKernels {
			tests, err := t.build(folder, directory)
			if err != nil {
				return err
			}
			args := []string{"-test.short", "-test.timeout=5m"}
			if directory == trainPackage {
				args = append(args, "-test.run=Kernels")
			}
			if _, err := tests.run(args...); err != nil {
				return fmt.Errorf("%s on %s: %w", directory, name, err)
			}
			fmt.Printf("ok  %-7s %s\n", name, directory)
		}
	}
	return nil
}
