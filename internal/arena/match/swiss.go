package match

import (
	"cmp"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// swissEffort bounds the search for a round with no rematch.
const swissEffort = 100_000

// swissTable pairs players of like score who have not met. Its rounds follow from
// the seed and the results alone, so a resumed run makes the same ones.
type swissTable struct {
	// drawn is the order that breaks ties.
	drawn                   []int
	halfPoints, games, byes []int
	met                     map[Pairing]bool
}

// SwissRounds is enough rounds to find a winner, and two more to order the rest.
func SwissRounds(players int) int { return min(bits.Len(uint(players-1))+2, players-1) }

func newSwiss(players int, seed uint64) *swissTable {
	return &swissTable{
		drawn:      rand.New(rand.NewPCG(seed, 1)).Perm(players),
		halfPoints: make([]int, players), games: make([]int, players), byes: make([]int, players),
		met: map[Pairing]bool{},
	}
}

func (s *swissTable) score(players Pairing, halfPoints [2]uint8) {
	for side, halves := range halfPoints {
		s.halfPoints[players[side]] += int(halves)
		s.games[players[side]]++
	}
	s.met[players] = true
}

// share ranks by the score per game, so a bye neither helps nor harms.
func (s *swissTable) share(player int) float64 {
	if s.games[player] == 0 {
		return 1
	}
	return float64(s.halfPoints[player]) / float64(s.games[player])
}

// nextRound pairs the players by the games scored so far.
func (s *swissTable) nextRound() []Pairing {
	ranked := slices.Clone(s.drawn)
	slices.SortStableFunc(ranked, func(a, b int) int { return cmp.Compare(s.share(b), s.share(a)) })
	if len(ranked)%2 == 1 {
		ranked = s.withoutBye(ranked)
	}
	effort := swissEffort
	if pairings, ok := s.pairStrangers(ranked, &effort); ok {
		return pairings
	}
	// Some must meet again: each takes the nearest stranger, or else the nearest.
	var pairings []Pairing
	for len(ranked) > 0 {
		other := max(1, slices.IndexFunc(ranked, func(p int) bool { return p != ranked[0] && !s.met[Pairing{ranked[0], p}] }))
		pairings = append(pairings, Pairing{ranked[0], ranked[other]})
		ranked = slices.Delete(ranked, other, other+1)[1:]
	}
	return pairings
}

// withoutBye rests the lowest of the players who have rested least.
func (s *swissTable) withoutBye(ranked []int) []int {
	fewest, last := slices.Min(s.byes), len(ranked)-1
	for s.byes[ranked[last]] > fewest {
		last--
	}
	s.byes[ranked[last]]++
	return slices.Delete(ranked, last, last+1)
}

func (s *swissTable) pairStrangers(ranked []int, effort *int) ([]Pairing, bool) {
	for i := 1; i < len(ranked) && *effort > 0; i++ {
		*effort--
		if p := (Pairing{ranked[0], ranked[i]}); !s.met[p] {
			if rest, ok := s.pairStrangers(slices.Concat(ranked[1:i], ranked[i+1:]), effort); ok {
				return slices.Insert(rest, 0, p), true
			}
		}
	}
	return nil, len(ranked) == 0
}
