// Towers writes the kernel of the solver's package towers.
package main

//go:generate go run . -out ../../../../search/solver/internal/towers/kernels_amd64.s

import (
	"github.com/mmcloughlin/avo/build"

	"example.com/foothold/internal/dev/asmgen/lanes"
)

func main() {
	lanes.Begin()
	rush()
	build.Generate()
}
