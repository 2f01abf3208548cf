package report

import (
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/foothold/internal/arena/rating"
	"example.com/foothold/internal/format/textfile"
)

const csvHeader = `name rank games wins draws losses forfeits pairs_won pairs_tied pairs_lost
	points score_percent elo elo_low elo_high margin margin_low margin_high
	played_games played_margin played_margin_low played_margin_high mean_depth mean_time_ms`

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
		lines = append(lines, CSVText(p.Name)+separator+figures)
	}
	_, err := io.WriteString(w, strings.Join(lines, "\r\n")+"\r\n")
	return err
}

func (p Player) csvFigures() (cells []string) {
	for _, n := range []int{p.Rank, p.Games, p.Wins, p.Draws, p.Losses, p.Forfeits, p.Pairs.Won, p.Pairs.Tied, p.Pairs.Lost} {
		cells = append(cells, strconv.Itoa(n))
	}
	cells = append(cells, CSVNumber(p.Points), CSVNumber(100*p.Share))
	cells = slices.Concat(cells, csvEstimate(p.Elo), csvEstimate(&p.Margin), []string{strconv.Itoa(p.PlayedGames)}, csvEstimate(p.PlayedMargin))
	return append(cells, csvMean(p.MeanDepth), csvMean(p.MeanTimeMS))
}

func csvEstimate(e *rating.Estimate) []string {
	if e == nil {
		return []string{"", "", ""}
	}
	return []string{CSVNumber(e.Value), CSVNumber(e.Low), CSVNumber(e.High)}
}

func csvMean(mean *float64) string {
	if mean == nil {
		return ""
	}
	return CSVNumber(*mean)
}

// CSVNumber has at most two decimal places. It is empty for an end of an interval that the games do not bound.
func CSVNumber(x float64) string {
	if math.IsInf(x, 0) {
		return ""
	}
	if x = math.Round(100*x) / 100; x == 0 {
		return "0" // not -0
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

// CSVText keeps a spreadsheet from running a name as a formula. It always quotes, as
// encoding/csv cannot: one that splits at the other separator would find a formula in "a;=b".
func CSVText(name string) string {
	name = textfile.Printable(name)
	if strings.IndexAny(strings.TrimSpace(name), "=+-@＝＋－＠") == 0 {
		name = "'" + name
	}
	return `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
}
