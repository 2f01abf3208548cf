package solved

import (
	"math/rand/v2"

	"example.com/foothold/position"
)

// MostPositions is how many can be drawn before a new position is taken for an old one as often as one time in 200.
const MostPositions = 5_000_000

// seenSet is a Bloom filter of 8 MiB. It never forgets a position, and its mistakes only cost another game.
type seenSet [1 << 20]uint64

// add reports whether a position is new.
// Swapping the colours, or in Towers turning the board, does not make it so.
func (s *seenSet) add(p position.Position) (isNew bool) {
	const probes = 4
	own, enemy := p.Own(), p.Enemy()
	if p.Game() == position.Towers {
		for symmetry := range position.Symmetries {
			a, b := symmetry.Of(p.Own(), p.Size()), symmetry.Of(p.Enemy(), p.Size())
			if a < own || a == own && b < enemy {
				own, enemy = a, b
			}
		}
	}
	hash := rand.NewPCG(uint64(own), uint64(enemy))
	for range probes {
		index := hash.Uint64() % uint64(64*len(s))
		word, bit := &s[index/64], uint64(1)<<(index%64)
		isNew = isNew || *word&bit == 0
		*word |= bit
	}
	return isNew
}
