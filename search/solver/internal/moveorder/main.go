// Moveorder trains the models that order the solver's moves, and rewrites their weights in
// the games' packages. They change only how long a proof takes. Run it from the top of the repository:
//
//	go run ./search/solver/internal/moveorder --help
package main

import (
	"io"
	"os"

	"github.com/alecthomas/kong"
)

type command struct {
	Models string `arg:"" enum:"cotanak,small-cotanak,towers" help:"Which to fit: ${enum}."`
	Nodes  uint64 `default:"600000000" help:"How many nodes of proofs to learn from. More go to estimates of larger proofs."`
	Passes int    `default:"5" help:"How many times the fit sees each attempt."`
	Seed   uint64 `default:"1" help:"The seed of the positions and of the fit."`
	Out    string `default:"search/solver/internal" type:"existingdir" help:"The folder of the games' packages."`
}

func main() {
	description := kong.Description("Fit a game's cost models to the proofs that the present ones make.")
	parsed := kong.Parse(new(command), description, kong.BindTo(os.Stdout, (*io.Writer)(nil)))
	parsed.FatalIfErrorf(parsed.Run())
}
