package book

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"io"
	"slices"

	"example.com/foothold/position"
	"example.com/foothold/search/certificate"
)

const (
	// mostSteps for each side keeps the book under 2 MiB.
	mostSteps = 60_000
	// easySteps is the size of a proof that the solver finds again in a small part of a second.
	easySteps = 400
)

// TowersMaker gathers the hard steps of certificates about the start of 8×8 Towers. The zero value is ready.
type TowersMaker struct {
	sides [2]provedSide
}

type provedSide struct {
	margin int
	steps  []hardStep
}

// hardStep has the number of steps in its proof, counting a shared one each time that it is used.
type hardStep struct {
	certificate.Step
	size float32
}

// Add verifies a certificate. For each side, the book keeps the highest claim that it is given.
func (m *TowersMaker) Add(proof io.Reader) error {
	claims, hard, err := hardSteps(proof)
	if err != nil {
		return err
	}
	for i, claim := range claims {
		if claim.Position != position.New(position.Towers) {
			return fmt.Errorf("it is about %v, not the start of 8×8 Towers", claim.Position)
		}
		if side := &m.sides[claim.Side]; side.steps == nil || claim.Margin > side.margin {
			*side = provedSide{claim.Margin, hard[i]}
		}
	}
	return nil
}

// hardSteps is each claim, and its steps that are not easy.
func hardSteps(proof io.Reader) (claims []certificate.Claim, hard [][]hardStep, err error) {
	var sizes []float32
	byClaim := map[certificate.Claim][]hardStep{}
	claims, err = certificate.Verify(proof, func(claim certificate.Claim, step certificate.Step, answers []certificate.Answer) {
		sizes = append(sizes[:claim.Steps], 1)
		size := &sizes[claim.Steps]
		for _, a := range answers {
			if a.Step != 0 {
				*size += sizes[a.Step-1]
			}
		}
		if claim.Steps = 0; *size > easySteps {
			byClaim[claim] = append(byClaim[claim], hardStep{step, *size})
		}
	})
	for _, claim := range claims {
		claim.Steps = 0
		hard = append(hard, byClaim[claim])
	}
	return claims, hard, err
}

// Book is the file, with the hardest steps that fit.
func (m *TowersMaker) Book() []byte {
	file := []byte(towersHeader)
	for _, side := range m.sides {
		slices.SortStableFunc(side.steps, func(a, b hardStep) int { return cmp.Compare(b.size, a.size) })
		steps := side.steps[:min(len(side.steps), mostSteps)]
		slices.SortFunc(steps, func(a, b hardStep) int {
			return cmp.Or(cmp.Compare(a.Prover, b.Prover), cmp.Compare(a.Defender, b.Defender))
		})
		file = binary.BigEndian.AppendUint32(append(file, byte(side.margin)), uint32(len(steps)))
		for _, step := range steps {
			file = binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(file, uint64(step.Prover)), uint64(step.Defender))
		}
	}
	return file
}
