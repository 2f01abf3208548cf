package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/internal/format/textfile"
)

func (s *Summary) legend() []string {
	lines := []string{fmt.Sprintf("Elo is each player's lead over %s. Margin is in cells a game. Intervals are 95%%.", cmp.Or(s.Anchor, "the mean"))}
	if s.hasForfeits() {
		lines = append(lines, "Margin counts a forfeit as the whole board. Played out is the margin in the other games.")
	}
	if s.hasEffort() {
		lines = append(lines, "Depth and Time are means for one move.")
	}
	return lines
}

func (s *Summary) hasForfeits() bool { return s.Endings[pgn.Normal] < s.Games }

func (s *Summary) hasEffort() bool {
	return slices.ContainsFunc(s.Players, func(p Player) bool { return p.MeanTimeMS != nil })
}

func meanText(mean *float64, unit string) string {
	if mean == nil {
		return "-"
	}
	return fmt.Sprintf("%.1f%s", *mean, unit)
}

// eloText is a player's rating for a table.
func (s *Summary) eloText(p Player) string {
	switch {
	case p.Elo == nil:
		return "-"
	case p.Name == s.Anchor:
		return "0"
	}
	return p.Elo.Text(0)
}

// standingsTable is for the text and the page. Its last columns are there only if the games give them something to say.
func (s *Summary) standingsTable() table {
	rows := table{{"#", "Player", "Games", "Points", "Score", "W-D-L", "Pairs W-T-L", "Forfeits", "Elo", "Margin"}}
	if s.hasForfeits() {
		rows[0] = append(rows[0], "Played out")
	}
	if s.hasEffort() {
		rows[0] = append(rows[0], "Depth", "Time")
	}
	for _, p := range s.Standings() {
		row := []string{
			strconv.Itoa(p.Rank), textfile.Printable(p.Name), strconv.Itoa(p.Games), points(p.Points), Percent(p.Share),
			fmt.Sprintf("%d-%d-%d", p.Wins, p.Draws, p.Losses), fmt.Sprintf("%d-%d-%d", p.Pairs.Won, p.Pairs.Tied, p.Pairs.Lost),
			strconv.Itoa(p.Forfeits), s.eloText(p), p.Margin.Text(1),
		}
		if s.hasForfeits() && p.PlayedMargin != nil {
			row = append(row, p.PlayedMargin.Text(1))
		} else if s.hasForfeits() {
			row = append(row, "-")
		}
		if s.hasEffort() {
			row = append(row, meanText(p.MeanDepth, ""), meanText(p.MeanTimeMS, " ms"))
		}
		rows = append(rows, row)
	}
	return rows
}

// encounter is what one player won against another. Points is empty if they never met.
type encounter struct {
	Points string
	Games  int
	// Shade runs from 0 for every game lost to 4 for every game won.
	Shade int
}

// crosstable has the players in the order of the standings, down and across.
func (s *Summary) crosstable() [][]encounter {
	place, rows := map[string]int{}, make([][]encounter, len(s.Players))
	for i, p := range s.Standings() {
		place[p.Name], rows[i] = i, make([]encounter, len(rows))
	}
	for _, p := range s.Pairings {
		winning := func(won float64) encounter {
			return encounter{points(won), p.Games, int(math.Round(4 * won / float64(p.Games)))}
		}
		a, b := place[p.Player], place[p.Opponent]
		rows[a][b], rows[b][a] = winning(p.Points), winning(float64(p.Games-p.DoubleForfeits)-p.Points)
	}
	return rows
}
