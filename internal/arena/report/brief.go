package report

import (
	"io"
	"slices"
)

// WriteBrief writes only what a student needs: the Elo and the margin of two players, or the standings
// of more. Forfeits and notes stay, since they change what those figures mean.
func (s *Summary) WriteBrief(w io.Writer) error {
	text := s.title() + "\n"
	facts := slices.DeleteFunc(slices.Concat(s.duelFacts(), s.endingFacts()), func(f fact) bool {
		return !slices.Contains([]string{"Elo", "Mean margin", "SPRT", "Forfeits"}, f.Label)
	})
	if !s.isPairedDuel() && s.Games > 0 {
		text += s.standingsTable().String()
	}
	_, err := io.WriteString(w, text+labelled(facts)+s.NotesText())
	return err
}
