package main

import (
	"encoding/binary"
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"
	"slices"

	"example.com/foothold/internal/format/safefile"
	"example.com/foothold/search/solver/internal/towers"
)

type towersCommand struct {
	Nodes  uint64 `default:"600000000" help:"How many nodes of proofs to learn from. As many again go to estimates of larger proofs."`
	Passes int    `default:"5" help:"How many times the fit sees each attempt."`
}

func (c *towersCommand) Run(common *commonFlags, out io.Writer) error {
	const fewest = 1000
	random := rand.New(rand.NewPCG(common.Seed, 0))
	attempts := towersAttempts(random, c.Nodes)
	fit := func(name string, inputs int) towers.CostModel {
		heldOut, taught := attempts[:len(attempts)/20], attempts[len(attempts)/20:]
		fitted := fitCost(random, taught, inputs, c.Passes)
		fmt.Fprintf(out, "%s: mean loss is %.4f on %d attempts, and %.4f on %d held out\n",
			name, fitted.meanLoss(taught), len(taught), fitted.meanLoss(heldOut), len(heldOut))
		return fitted.costModel()
	}
	if first := slices.IndexFunc(attempts, func(a Attempt) bool { return a.HasNetwork }); first < 0 || len(attempts)-first < fewest {
		return fmt.Errorf("%d nodes gave too few attempts to learn from", c.Nodes)
	}
	models := towers.CostModels{Quick: fit("quick model", towers.EstimateInput)}
	attempts = slices.DeleteFunc(attempts, func(a Attempt) bool { return !a.HasNetwork })
	models.Full = fit("full model", towers.AllInputs)
	path := filepath.Join(common.Out, "towers", "towers.cost")
	if err := safefile.Write(path, func(file io.Writer) error { return binary.Write(file, binary.LittleEndian, &models) }); err != nil {
		return err
	}
	fmt.Fprintf(out, "Wrote %s\n", path)
	return nil
}
