package match

import (
	"slices"
	"testing"
)

// playSwiss lets the lower number win every game.
func playSwiss(s *swissTable) []Pairing {
	pairings := s.nextRound()
	for _, p := range pairings {
		s.score(Pairing{min(p[0], p[1]), max(p[0], p[1])}, [2]uint8{2, 0})
		s.score(Pairing{max(p[0], p[1]), min(p[0], p[1])}, [2]uint8{0, 2})
	}
	return pairings
}

func TestSwissPairsLikeWithLike(t *testing.T) {
	s := newSwiss(16, 1)
	playSwiss(s)
	points := slices.Clone(s.halfPoints)
	for _, p := range playSwiss(s) {
		if points[p[0]] != points[p[1]] {
			t.Errorf("%v have %d and %d half points", p, points[p[0]], points[p[1]])
		}
	}
}

func TestSwissRounds(t *testing.T) {
	for players := 2; players <= 33; players++ {
		s, met := newSwiss(players, uint64(players)), map[Pairing]bool{}
		// The last rounds are more than there are opponents.
		for round := 1; round <= min(players+2, 12); round++ {
			seated := map[int]bool{}
			for _, p := range playSwiss(s) {
				if met[p] && round <= players/2 {
					t.Errorf("%d players: %v meet again in round %d", players, p, round)
				}
				met[p], met[Pairing{p[1], p[0]}], seated[p[0]], seated[p[1]] = true, true, true, true
			}
			if len(seated) != players/2*2 || slices.Max(s.byes)-slices.Min(s.byes) > 1 {
				t.Errorf("%d players: round %d seats %d, after the byes %v", players, round, len(seated), s.byes)
			}
		}
	}
}
