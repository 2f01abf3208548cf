package match

import (
	"math/rand/v2"
	"slices"

	"example.com/foothold/internal/format/openings"
	"example.com/foothold/position"
)

// patience is how many repeats in a row show that a length has few new openings left.
const patience = 300

// generateOpenings continues each of the stems in turn by random plies, to distinct positions. A stem gets
// a ply more whenever one length runs out. There are fewer than asked only if the whole game runs out.
func generateOpenings(stems []openings.Opening, plies, count int, seed uint64) []openings.Opening {
	type source struct {
		stem  openings.Opening
		plies int
	}
	queue := make([]source, len(stems))
	for i, stem := range stems {
		queue[i] = source{stem, plies}
	}
	random := rand.New(rand.NewPCG(seed, 0))
	seen := map[position.Position]bool{}
	var made []openings.Opening
	for repeats := 0; len(made) < count && len(queue) > 0; {
		next := &queue[0]
		if next.plies > next.stem.End().Empty().Count() {
			queue = queue[1:]
		} else if opening, end := continueAtRandom(next.stem, next.plies, random); !end.Over() && !seen[end] {
			seen[end], repeats = true, 0
			made, queue = append(made, opening), append(queue[1:], *next)
		} else if repeats++; repeats == patience {
			next.plies, repeats = next.plies+1, 0
		}
	}
	return made
}

func continueAtRandom(stem openings.Opening, plies int, random *rand.Rand) (openings.Opening, position.Position) {
	moves, p := slices.Grow(slices.Clone(stem.Moves), plies), stem.End()
	for ; plies > 0 && !p.Over(); plies-- {
		move := p.Placements().Random(random)
		moves, p = append(moves, move), p.Play(move)
	}
	return openings.Opening{Start: stem.Start, Moves: moves}, p
}
