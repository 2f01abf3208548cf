// Cotanak writes the kernels of the solver's package cotanak. Each follows its portable twin
// there line by line, on four nodes at once.
package main

//go:generate go run . -out ../../../../search/solver/internal/cotanak/kernels_amd64.s

import (
	"github.com/mmcloughlin/avo/build"

	"example.com/foothold/internal/dev/asmgen/lanes"
)

func main() {
	lanes.Begin()
	besiege("besiegeByMoverAVX2", own, enemy)
	besiege("besiegeByOpponentAVX2", enemy, own)
	survey()
	build.Generate()
}
