package report

import (
	"encoding/csv"
	"io"
	"math"
	"strconv"
	"strings"

	"example.com/foothold/internal/rating"
	"example.com/foothold/internal/textfile"
)

// WriteCSV writes the standings for a gradebook, one row for each player. With
// semicolons it suits a spreadsheet set to Turkish or Russian, decimal commas included.
func (s *Summary) WriteCSV(w io.Writer, semicolons bool) error {
	// Without a byte-order mark, Excel reads UTF-8 as the local code page.
	if _, err := io.WriteString(w, "\uFEFF"); err != nil {
		return err
	}
	out, point := csv.NewWriter(w), "."
	if out.UseCRLF = true; semicolons {
		out.Comma, point = ';', ","
	}
	decimal := func(x float64) string {
		if math.IsInf(x, 0) {
			return ""
		}
		if x = math.Round(100*x) / 100; x == 0 {
			return "0"
		}
		return strings.Replace(strconv.FormatFloat(x, 'f', -1, 64), ".", point, 1)
	}
	estimate := func(e *rating.Estimate) []string {
		if e == nil {
			return make([]string, 3)
		}
		return []string{decimal(e.Value), decimal(e.Low), decimal(e.High)}
	}
	rows := [][]string{strings.Fields(`name rank games wins draws losses forfeits pairs_won pairs_tied pairs_lost
		points score_percent elo elo_low elo_high margin margin_low margin_high`)}
	for _, p := range s.Standings() {
		row := []string{asText(p.Name)}
		for _, n := range []int{p.Rank, p.Games, p.Wins, p.Draws, p.Losses, p.Forfeits, p.Pairs.Won, p.Pairs.Tied, p.Pairs.Lost} {
			row = append(row, strconv.Itoa(n))
		}
		row = append(row, decimal(p.Points), decimal(100*p.Share))
		rows = append(rows, append(append(row, estimate(p.Elo)...), estimate(&p.Margin)...))
	}
	return out.WriteAll(rows)
}

// asText keeps a spreadsheet from running a name as a formula.
func asText(name string) string {
	name = textfile.Printable(name)
	if strings.IndexAny(strings.TrimSpace(name), "=+-@＝＋－＠") == 0 {
		return "'" + name
	}
	return name
}
