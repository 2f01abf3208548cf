package match

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// swissEffort bounds the search for a round with no rematch.
const swissEffort = 100_000

// swiss pairs players of like score who have not met. Its rounds follow from
// the seed and the results alone, so a resumed run makes the same ones.
type swiss struct {
	// drawn is the order that breaks ties.
	drawn                   []int
	halfPoints, games, byes []int
	met                     map[pairing]bool
}

func newSwiss(players int, seed uint64) *swiss {
	return &swiss{
		drawn:      rand.New(rand.NewPCG(seed, 1)).Perm(players),
		halfPoints: make([]int, players), games: make([]int, players), byes: make([]int, players),
		met: map[pairing]bool{},
	}
}

// score counts a game in which Red won 0, 1 or 2 half points.
func (s *swiss) score(players pairing, redHalves int) {
	for side, halves := range [2]int{redHalves, 2 - redHalves} {
		s.halfPoints[players[side]] += halves
		s.games[players[side]]++
	}
	s.met[players] = true
}

// share ranks by the score per game, so a bye neither helps nor harms.
func (s *swiss) share(player int) float64 {
	if s.games[player] == 0 {
		return 1
	}
	return float64(s.halfPoints[player]) / float64(s.games[player])
}

func (s *swiss) nextRound() []pairing {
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
	var pairings []pairing
	for len(ranked) > 0 {
		other := max(1, slices.IndexFunc(ranked, func(p int) bool { return p != ranked[0] && !s.met[pairing{ranked[0], p}] }))
		pairings = append(pairings, pairing{ranked[0], ranked[other]})
		ranked = slices.Delete(ranked, other, other+1)[1:]
	}
	return pairings
}

// withoutBye rests the lowest of the players who have rested least.
func (s *swiss) withoutBye(ranked []int) []int {
	fewest, last := slices.Min(s.byes), len(ranked)-1
	for s.byes[ranked[last]] > fewest {
		last--
	}
	s.byes[ranked[last]]++
	return slices.Delete(ranked, last, last+1)
}

func (s *swiss) pairStrangers(ranked []int, effort *int) ([]pairing, bool) {
	for i := 1; i < len(ranked) && *effort > 0; i++ {
		*effort--
		if p := (pairing{ranked[0], ranked[i]}); !s.met[p] {
			if rest, ok := s.pairStrangers(slices.Concat(ranked[1:i], ranked[i+1:]), effort); ok {
				return slices.Insert(rest, 0, p), true
			}
		}
	}
	return nil, len(ranked) == 0
}
