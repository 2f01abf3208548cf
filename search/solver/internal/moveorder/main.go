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

type commonFlags struct {
	Seed uint64 `default:"1" help:"The seed of the positions and of the fit."`
	Out  string `default:"search/solver/internal" type:"existingdir" help:"The folder of the games' packages."`
}

func main() {
	var commands struct {
		commonFlags
		Cotanak cotanakCommand `cmd:"" help:"Fit the rankers of Çotanak to pick the move with the smallest proof."`
		Towers  towersCommand  `cmd:"" help:"Fit the cost models of Towers to the proofs that the present ones make."`
	}
	parsed := kong.Parse(&commands, kong.Description("Train the solver's move order."), kong.BindTo(os.Stdout, (*io.Writer)(nil)))
	parsed.FatalIfErrorf(parsed.Run(&commands.commonFlags))
}
