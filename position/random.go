package position

import "math/rand/v2"

// Random is one of the cells, each as likely as another, or [Pass] if there are none.
// So p.Placements().Random(random) is a random move in a game that is not over.
func (b Bitboard) Random(random *rand.Rand) Move {
	for range random.IntN(max(1, b.Count())) {
		b &= b - 1
	}
	return b.First()
}
