package report

import (
	"io"
	"math"
	"strconv"
	"strings"

	"example.com/foothold/internal/arena/rating"
	"example.com/foothold/internal/format/textfile"
)

const csvHeader = `name rank games wins draws losses forfeits pairs_won pairs_tied pairs_lost
	points score_percent elo elo_low elo_high margin margin_low margin_high`

// WriteCSV writes the standings for a gradebook, one row for each player. With
// semicolons it suits a spreadsheet set to Turkish or Russian, decimal commas included.
func (s *Summary) WriteCSV(w io.Writer, semicolons bool) error {
	separator, point := ",", "."
	if semicolons {
		separator, point = ";", ","
	}
	// Without a byte-order mark, Excel reads UTF-8 as the local code page.
	lines := []string{"\uFEFF" + strings.Join(strings.Fields(csvHeader), separator)}
	for _, p := range s.Standings() {
		figures := strings.ReplaceAll(strings.Join(p.csvFigures(), separator), ".", point)
		lines = append(lines, asText(p.Name)+separator+figures)
	}
	_, err := io.WriteString(w, strings.Join(lines, "\r\n")+"\r\n")
	return err
}

func (p Player) csvFigures() (cells []string) {
	for _, n := range []int{p.Rank, p.Games, p.Wins, p.Draws, p.Losses, p.Forfeits, p.Pairs.Won, p.Pairs.Tied, p.Pairs.Lost} {
		cells = append(cells, strconv.Itoa(n))
	}
	cells = append(cells, decimal(p.Points), decimal(100*p.Share))
	for _, e := range []*rating.Estimate{p.Elo, &p.Margin} {
		if e == nil {
			cells = append(cells, "", "", "")
		} else {
			cells = append(cells, decimal(e.Value), decimal(e.Low), decimal(e.High))
		}
	}
	return cells
}

// decimal has at most two places, and is empty for a limit that the games do not give.
func decimal(x float64) string {
	if math.IsInf(x, 0) {
		return ""
	}
	if x = math.Round(100*x) / 100; x == 0 {
		return "0" // not -0
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

// asText keeps a spreadsheet from running a name as a formula. It always quotes, as
// encoding/csv cannot: one that splits at the other separator would find a formula in "a;=b".
func asText(name string) string {
	name = textfile.Printable(name)
	if strings.IndexAny(strings.TrimSpace(name), "=+-@＝＋－＠") == 0 {
		name = "'" + name
	}
	return `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
}
