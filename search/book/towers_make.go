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
	// mostSteps is what fits in under 2 MiB.
	mostSteps = (2<<20 - 1 - len(towersHeader) - 2*sectionBytes) / stepBytes
	// easySteps is the size of a proof that the solver finds again in a small part of a second.
	easySteps = 400
)

// TowersMaker gathers the hard steps of certificates about the start of 8×8 Towers. The zero value is ready.
type TowersMaker struct {
	sides [2]provedSide
}

type provedSide struct {
	claimed bool
	margin  int
	steps   []hardStep
}

// TowersHalf is what a book has for one side.
type TowersHalf struct {
	Margin, Steps int
	// Omitted is the most steps in a proof that it leaves to the solver.
	Omitted int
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
		if side := &m.sides[claim.Side]; !side.claimed || claim.Margin > side.margin {
			*side = provedSide{true, claim.Margin, hard[i]}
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

// Book is the file, with the hardest steps that fit, and what it has for each side.
func (m *TowersMaker) Book() ([]byte, [2]TowersHalf) { return m.book(mostSteps) }

func (m *TowersMaker) book(room int) (file []byte, halves [2]TowersHalf) {
	var sizes []float32
	for _, side := range m.sides {
		for _, step := range side.steps {
			sizes = append(sizes, step.size)
		}
	}
	// One threshold serves both sides, so the harder proof gets more of the room.
	omitted := float32(easySteps)
	if slices.Sort(sizes); len(sizes) > room {
		omitted = sizes[len(sizes)-1-room]
	}
	file = []byte(towersHeader)
	for i, side := range m.sides {
		steps := slices.DeleteFunc(slices.Clone(side.steps), func(s hardStep) bool { return s.size <= omitted })
		halves[i] = TowersHalf{side.margin, len(steps), int(omitted)}
		slices.SortFunc(steps, func(a, b hardStep) int {
			return cmp.Or(cmp.Compare(a.Prover, b.Prover), cmp.Compare(a.Defender, b.Defender))
		})
		file = binary.BigEndian.AppendUint32(append(file, byte(side.margin)), uint32(len(steps)))
		for _, step := range steps {
			file = binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(file, uint64(step.Prover)), uint64(step.Defender))
		}
	}
	return file, halves
}
