package match

import (
	"math/rand/v2"

	"example.com/foothold/position"
)

// patience is how many repeats in a row show that a length has few new openings left.
const patience = 300

// Opening is where both games of a pair begin.
type Opening struct {
	Start position.Position
	Moves []position.Move
}

func (o Opening) end() position.Position {
	p := o.Start
	for _, move := range o.Moves {
		p = p.Play(move)
	}
	return p
}

// generateOpenings makes openings that end in distinct positions, a ply longer
// whenever one length runs out. It makes fewer than asked only if the whole game runs out.
func generateOpenings(start position.Position, plies, count int, seed uint64) []Opening {
	random := rand.New(rand.NewPCG(seed, 0))
	seen := map[position.Position]bool{}
	var openings []Opening
	for repeats := 0; len(openings) < count && plies <= start.Empty().Count(); {
		opening, end := randomOpening(start, plies, random)
		if !end.Over() && !seen[end] {
			seen[end], repeats = true, 0
			openings = append(openings, opening)
		} else if repeats++; repeats == patience {
			plies, repeats = plies+1, 0
		}
	}
	return openings
}

func randomOpening(start position.Position, plies int, random *rand.Rand) (Opening, position.Position) {
	opening, p := Opening{start, make([]position.Move, 0, plies)}, start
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
