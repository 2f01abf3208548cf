package report

import (
	"cmp"
	"fmt"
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

// column is one of the standings' last columns, which are shown only if the games give them something to say.
type column struct {
	Heading string
	Text    func(Player) string
}

func (s *Summary) extraColumns() (columns []column) {
	if s.hasForfeits() {
		columns = append(columns, column{"Played out", func(p Player) string {
			if p.PlayedMargin == nil {
				return "-"
			}
			return p.PlayedMargin.Text(1)
		}})
	}
	if s.hasEffort() {
		columns = append(columns,
			column{"Depth", func(p Player) string { return meanText(p.MeanDepth, "") }},
			column{"Time", func(p Player) string { return meanText(p.MeanTimeMS, " ms") }})
	}
	return columns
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

func (s *Summary) standingsTable() table {
	rows := table{{"#", "Player", "Games", "Points", "Score", "W-D-L", "Pairs W-T-L", "Forfeits", "Elo", "Margin"}}
	for _, p := range s.Standings() {
		rows = append(rows, []string{
			strconv.Itoa(p.Rank), textfile.Printable(p.Name), strconv.Itoa(p.Games), points(p.Points), percent(p.Share),
			fmt.Sprintf("%d-%d-%d", p.Wins, p.Draws, p.Losses), fmt.Sprintf("%d-%d-%d", p.Pairs.Won, p.Pairs.Tied, p.Pairs.Lost),
			strconv.Itoa(p.Forfeits), s.eloText(p), p.Margin.Text(1),
		})
	}
	for _, extra := range s.extraColumns() {
		rows[0] = append(rows[0], extra.Heading)
		for i, p := range s.Standings() {
			rows[i+1] = append(rows[i+1], extra.Text(p))
		}
	}
	return rows
}
