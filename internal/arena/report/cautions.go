package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/foothold/internal/arena/rating"
)

func (s *Summary) caution(unpaired, selfPlayed int, meetings []rating.Meeting) {
	for _, p := range s.Players {
		if len(p.Fingerprints) > 1 {
			s.notef("The files of %s changed between games, so its results mix %d programs: %s.", p.Name, len(p.Fingerprints), p.programs())
		}
	}
	if s.DoubleForfeits > 0 {
		s.notef("Both sides forfeited %s. Such a game is a loss for each, and is left out of the ratings and the pair figures.", Count(s.DoubleForfeits, "game"))
	}
	if len(s.Boards) > 1 {
		s.notef("These results mix %d different boards, on which margins and strengths differ.", len(s.Boards))
	}
	if unpaired > 0 {
		s.notef("Left out of the pair figures, for want of the same game with colours swapped: %s.", Count(unpaired, "game"))
	}
	if selfPlayed > 0 {
		s.notef("Left out of the standings, as both sides have the same name: %s.", Count(selfPlayed, "game"))
	}
	if groups := countGroups(meetings); groups > 1 {
		s.notef("The players form %d groups that never met, so ratings compare only within a group.", groups)
	}
}

// programs lists a player's fingerprints, each with its games.
func (p Player) programs() string {
	var parts []string
	for _, fingerprint := range slices.Sorted(maps.Keys(p.Fingerprints))[:min(len(p.Fingerprints), listed)] {
		parts = append(parts, fmt.Sprintf("%.16s played %s", fingerprint, Count(p.Fingerprints[fingerprint], "game")))
	}
	return strings.Join(parts, ", ")
}

func (s *Summary) notef(format string, args ...any) {
	s.Notes = append(s.Notes, fmt.Sprintf(format, args...))
}

// countGroups is the number of sets of players that games connect.
func countGroups(meetings []rating.Meeting) (groups int) {
	opponents := map[int][]int{}
	for _, m := range meetings {
		opponents[m.A], opponents[m.B] = append(opponents[m.A], m.B), append(opponents[m.B], m.A)
	}
	for first := range opponents {
		groups++
		for reached := []int{first}; len(reached) > 0; reached = reached[1:] {
			reached = append(reached, opponents[reached[0]]...)
			delete(opponents, reached[0])
		}
	}
	return groups
}
