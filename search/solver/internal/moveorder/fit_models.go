package main

import (
	"encoding/binary"
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"

	"example.com/foothold/internal/format/safefile"
	"example.com/foothold/search/solver/internal/cost"
	"example.com/foothold/search/solver/internal/cotanak"
	"example.com/foothold/search/solver/internal/towers"
)

// recipe is what differs in the training of each pair of models.
type recipe struct {
	file                   string
	gather                 func(random *rand.Rand, nodes uint64) []*Attempt
	quickInputs, allInputs int
	failureWeight          float64
}

var recipes = map[string]recipe{
	"small-cotanak": {"cotanak/small.cost", smallCotanakAttempts, cotanak.QuickInputs, cotanak.AllInputs, 0.3},
	"cotanak":       {"cotanak/cotanak.cost", cotanakAttempts, cotanak.QuickInputs, cotanak.AllInputs, 0.3},
	"towers":        {"towers/towers.cost", towersAttempts, towers.EstimateInput, towers.AllInputs, 1},
}

func (c *command) Run(out io.Writer) error {
	const fewest = 1000
	random, r := rand.New(rand.NewPCG(c.Seed, 0)), recipes[c.Models]
	fit := func(name string, attempts []*Attempt, inputs int) cost.Model {
		heldOut, taught := attempts[:len(attempts)/20], attempts[len(attempts)/20:]
		fitted := fitCost(random, taught, inputs, c.Passes, r.failureWeight)
		fmt.Fprintf(out, "%s: mean loss is %.4f on %d attempts, and %.4f on %d held out\n",
			name, fitted.meanLoss(taught), len(taught), fitted.meanLoss(heldOut), len(heldOut))
		return fitted.costModel()
	}
	attempts := r.gather(random, c.Nodes)
	var repeated []*Attempt
	for _, a := range attempts {
		for range a.Repeats {
			repeated = append(repeated, a)
		}
	}
	if len(repeated) < fewest {
		return fmt.Errorf("%d nodes gave too few attempts to learn from", c.Nodes)
	}
	var models cost.Models
	models.Quick = fit("quick model", attempts, r.quickInputs)
	models.Full = fit("full model", repeated, r.allInputs)
	path := filepath.Join(c.Out, r.file)
	err := safefile.Write(path, func(file io.Writer) error { return binary.Write(file, binary.LittleEndian, &models) })
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "Wrote %s\n", path)
	return nil
}
