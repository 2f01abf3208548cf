package report

import (
	"bufio"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"math"
	"slices"
	"strings"
)

var (
	//go:embed page/page.html
	pageTemplate string
	//go:embed page/page.css
	pageStyle string
	//go:embed page/page.js
	pageScript string
)

// pageCrosstablePlayers is the most players whose crosstable a browser draws without a wait.
const pageCrosstablePlayers = 150

type page struct {
	*Summary
	Title, Legend string
	Facts         []fact
	Rows          []pageRow
	Crosstable    bool
	Ticks         []tick

	Style  template.CSS
	Script template.JS
	Policy string
	Data   pageData
}

type pageRow struct {
	Player
	EloText string
	Bar     *bar
	Cells   []crossCell
}

type crossCell struct {
	Points, Title string
	// Shade runs from 0 for every game lost to 4 for every game won.
	Shade int
}

// WriteHTML writes one page that needs no other file: standings, a rating plot,
// the crosstable and a replay of every game.
func (s *Summary) WriteHTML(w io.Writer, replays *Replays) error {
	functions := template.FuncMap{"points": points, "percent": percent, "count": count, "place": func(i int) int { return i + 1 }}
	layout, err := template.New("page").Funcs(functions).Parse(pageTemplate)
	if err != nil {
		return err
	}
	// A browser hashes the script with its line endings as LF, whatever a checkout made of them.
	script := strings.ReplaceAll(pageScript, "\r\n", "\n")
	digest := sha256.Sum256([]byte(script))
	p := page{
		Summary: s, Title: s.boardNames(), Legend: s.legend(), Facts: slices.Concat(s.duelFacts(), s.endingFacts(), s.forfeitFacts()),
		Style: template.CSS(pageStyle), Script: template.JS(script), Data: replays.data(),
		Policy: "default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-" + base64.StdEncoding.EncodeToString(digest[:]) + "'",
	}
	axis := axisFor(s.Players)
	p.Ticks = axis.ticks()
	for _, player := range s.Standings() {
		p.Rows = append(p.Rows, pageRow{Player: player, EloText: s.eloText(player), Bar: axis.bar(player.Elo)})
	}
	if p.Crosstable = len(p.Rows) <= pageCrosstablePlayers; p.Crosstable {
		p.fillCrosstable()
	}
	out := bufio.NewWriter(w)
	if err := layout.Execute(out, p); err != nil {
		return err
	}
	return out.Flush()
}

func (p *page) fillCrosstable() {
	place := map[string]int{}
	for i, row := range p.Rows {
		place[row.Name], p.Rows[i].Cells = i, make([]crossCell, len(p.Rows))
	}
	fill := func(player, opponent string, won float64, games int) {
		p.Rows[place[player]].Cells[place[opponent]] = crossCell{
			points(won), fmt.Sprintf("%s: %s of %d against %s", player, points(won), games, opponent), int(math.Round(4 * won / float64(games))),
		}
	}
	for _, m := range p.Pairings {
		fill(m.Player, m.Opponent, m.Points, m.Games)
		fill(m.Opponent, m.Player, float64(m.Games)-m.Points, m.Games)
	}
}
