package match

import (
	"math/rand/v2"

	"example.com/foothold/internal/format/openings"
	"example.com/foothold/position"
)

// patience is how many repeats in a row show that a length has few new openings left.
const patience = 300

// generateOpenings makes openings that end in distinct positions, a ply longer
// whenever one length runs out. It makes fewer than asked only if the whole game runs out.
func generateOpenings(start position.Position, plies, count int, seed uint64) []openings.Opening {
	random := rand.New(rand.NewPCG(seed, 0))
	seen := map[position.Position]bool{}
	var made []openings.Opening
	for repeats := 0; len(made) < count && plies <= start.Empty().Count(); {
		opening, end := randomOpening(start, plies, random)
		if !end.Over() && !seen[end] {
			seen[end], repeats = true, 0
			made = append(made, opening)
		} else if repeats++; repeats == patience {
			plies, repeats = plies+1, 0
		}
	}
	return made
}

func randomOpening(start position.Position, plies int, random *rand.Rand) (openings.Opening, position.Position) {
	opening, p := openings.Opening{Start: start, Moves: make([]position.Move, 0, plies)}, start
	for len(opening.Moves) < plies && !p.Over() {
		cells := p.Placements()
		for range random.IntN(max(1, cells.Count())) {
			cells &^= cells.First().Bit()
		}
		opening.Moves = append(opening.Moves, cells.First())
		p = p.Play(cells.First())
	}
	return opening, p
}
