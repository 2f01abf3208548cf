package report

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/foothold/internal/arena/rating"
	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/internal/format/textfile"
)

const (
	// A printed crosstable is cut into blocks of this many columns, for up to this many players.
	crosstableColumns = 15
	crosstablePlayers = 45
)

// WriteText writes the summary for a person at a terminal.
func (s *Summary) WriteText(w io.Writer) error {
	sections := []string{s.title() + "\n"}
	if s.Games > 0 {
		standings := s.standingsTable().String()
		for _, line := range s.legend() {
			standings += textfile.Printable(line) + "\n"
		}
		sections = append(sections, standings, s.crosstableText())
		sections = append(sections, labelled(s.duelFacts()), labelled(s.endingFacts()))
	}
	sections = slices.DeleteFunc(append(sections, s.NotesText()), func(section string) bool { return section == "" })
	_, err := io.WriteString(w, strings.Join(sections, "\n"))
	return err
}

// NotesText is the notes as the text ends with them.
func (s *Summary) NotesText() string {
	var notes []fact
	for _, note := range s.Notes {
		notes = append(notes, fact{"Note", note})
	}
	return labelled(notes)
}

// fact is a line of the result that the text and the page both show.
type fact struct{ Label, Text string }

func labelled(facts []fact) string {
	width := 0
	for _, f := range facts {
		width = max(width, len(f.Label)+1)
	}
	var text strings.Builder
	for _, f := range facts {
		fmt.Fprintf(&text, "%-*s %s\n", width, f.Label+":", textfile.Printable(f.Text))
	}
	return text.String()
}

func (s *Summary) title() string {
	if s.Games == 0 {
		return "No games were finished."
	}
	return s.boardNames() + ": " + Count(s.Games, "game")
}

func (s *Summary) boardNames() string {
	var names []string
	for _, b := range s.Boards {
		names = append(names, fmt.Sprintf("%s %d×%d", b.Game.Title(), b.Size, b.Size))
	}
	return strings.Join(names, ", ")
}

func (s *Summary) crosstableText() string {
	standings := s.Standings()
	if len(standings) > crosstablePlayers {
		return fmt.Sprintf("The crosstable of more than %d players is too wide to print: see the JSON, or foothold report --html.\n", crosstablePlayers)
	}
	var blocks []string
	won := s.crosstable()
	for first := 0; first < len(standings); first += crosstableColumns {
		columns := min(crosstableColumns, len(standings)-first)
		rows := table{{"", "Points against"}}
		for i := range columns {
			rows[0] = append(rows[0], strconv.Itoa(first+i+1))
		}
		for i, player := range standings {
			row := []string{strconv.Itoa(i + 1), textfile.Printable(player.Name)}
			for j := range columns {
				row = append(row, cmp.Or(won[i][first+j].Points, "-"))
			}
			rows = append(rows, row)
		}
		blocks = append(blocks, rows.String())
	}
	return strings.Join(blocks, "\n")
}

// duelFacts is the detail of a match between two players, all from the first one's view.
func (s *Summary) duelFacts() []fact {
	if !s.isPairedDuel() {
		return nil
	}
	p := s.Pairings[0]
	facts := []fact{{"Elo", fmt.Sprintf("%s for %s against %s", p.Elo.Text(1), p.Player, p.Opponent)}}
	if p.NormalisedElo != nil {
		facts = append(facts, fact{"Normalised Elo", p.NormalisedElo.Text(1)})
	}
	n, share := p.Pentanomial, p.Pairs.WonShare
	facts = append(facts,
		fact{"LOS", fmt.Sprintf("%s that %s is the stronger", Percent(p.LOS), p.Player)},
		fact{"Mean margin", fmt.Sprintf("%s cells a game for %s", p.Margin.Text(2), p.Player)},
		fact{"Pairs by margin", fmt.Sprintf("%s won %d, tied %d, lost %d: %s won (%s to %s)",
			p.Player, p.Pairs.Won, p.Pairs.Tied, p.Pairs.Lost, Percent(share.Value), Percent(share.Low), Percent(share.High))},
		fact{"Pairs by points", fmt.Sprintf("%d, %d, %d, %d, %d with 0, ½, 1, 1½, 2 for %s", n[0], n[1], n[2], n[3], n[4], p.Player)})
	if t := s.SPRT; t != nil {
		verdict := "undecided"
		if t.Verdict != rating.Undecided {
			verdict = string(t.Verdict) + " accepted"
		}
		facts = append(facts, fact{"SPRT", fmt.Sprintf("%s, LLR %.2f (%.2f, %.2f); H0 is %g and H1 is %g %s for %s",
			verdict, t.LLR, t.Lower, t.Upper, t.Elo0, t.Elo1, t.Model.Unit(), p.Player)})
	}
	return facts
}

func (s *Summary) endingFacts() []fact {
	facts := []fact{
		{"Red", fmt.Sprintf("won %d, drew %d, lost %d", s.RedWins, s.Draws, s.RedLoses)},
		{"Endings", endingsText(s.Endings)},
	}
	for _, p := range s.Players {
		if p.Forfeits > 0 {
			facts = append(facts, fact{"Forfeits", fmt.Sprintf("%s (%s)", p.Name, endingsText(p.ForfeitsBy))})
		}
	}
	return facts
}

// endingsText lists the commonest first.
func endingsText(endings map[pgn.Termination]int) string {
	var parts []string
	for _, how := range slices.SortedFunc(maps.Keys(endings), func(a, b pgn.Termination) int {
		return cmp.Or(cmp.Compare(endings[b], endings[a]), cmp.Compare(a, b))
	}) {
		parts = append(parts, fmt.Sprintf("%s %d", how, endings[how]))
	}
	return strings.Join(parts, ", ")
}

func points(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

// Percent writes a share, which is from 0 to 1.
func Percent(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }

// FileName keeps a name's letters and digits. With a number beside it, it is safe on any system.
func FileName(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return fmt.Sprintf("%.40s", strings.Join(words, "-"))
}

// Count writes "1 game" or "2 games".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
