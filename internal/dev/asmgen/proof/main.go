// Proof writes the prefetch of the solver's table.
package main

//go:generate go run . -out ../../../../search/solver/internal/proof/prefetch_amd64.s

import (
	"github.com/mmcloughlin/avo/build"

	"example.com/foothold/internal/dev/asmgen/lanes"
)

func main() {
	lanes.Begin()
	lanes.Function("Prefetch", "func(line *byte)")
	build.PREFETCHT0(lanes.Pointer("line"))
	build.RET()
	build.Generate()
}
