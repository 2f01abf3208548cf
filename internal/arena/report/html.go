package report

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"math"
	"slices"
	"strings"
	"sync"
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
	Options       PageOptions
	Title, Legend string
	Columns       []column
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

// PageOptions adapt the page to another use, such as one student's results.
type PageOptions struct {
	// Title replaces the names of the boards.
	Title string
	// Intro goes under the title, and Style after the page's own. The caller has escaped them.
	Intro template.HTML
	Style template.CSS
	// GamesOnly leaves out all that compares the players.
	GamesOnly bool
	// Player is chosen in the games' filter at first.
	Player string
}

var pageLayout = sync.OnceValues(func() (*template.Template, error) {
	functions := template.FuncMap{"points": points, "percent": percent, "count": count, "place": func(i int) int { return i + 1 }}
	return template.New("page").Funcs(functions).Parse(pageTemplate)
})

// WriteHTML writes one page that needs no other file: standings, a rating plot,
// the crosstable and a replay of every game.
func (s *Summary) WriteHTML(w io.Writer, replays *Replays) error {
	return s.WritePage(w, replays, PageOptions{})
}

// WritePage is [Summary.WriteHTML] with options.
func (s *Summary) WritePage(w io.Writer, replays *Replays, options PageOptions) error {
	layout, err := pageLayout()
	if err != nil {
		return err
	}
	// A browser hashes the script with its line endings as LF, whatever a checkout made of them.
	script := strings.ReplaceAll(pageScript, "\r\n", "\n")
	digest := sha256.Sum256([]byte(script))
	p := page{
		Summary: s, Options: options, Title: cmp.Or(options.Title, s.boardNames()),
		Style: template.CSS(pageStyle) + options.Style, Script: template.JS(script), Data: replays.data(),
		Policy: "default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-" + base64.StdEncoding.EncodeToString(digest[:]) + "'",
	}
	p.Data.Chosen = options.Player
	if !options.GamesOnly {
		p.fillStandings()
	}
	out := bufio.NewWriter(w)
	if err := layout.Execute(out, p); err != nil {
		return err
	}
	return out.Flush()
}

func (p *page) fillStandings() {
	p.Legend, p.Columns, p.Facts = strings.Join(p.legend(), " "), p.extraColumns(), slices.Concat(p.duelFacts(), p.endingFacts(), p.forfeitFacts())
	axis := axisFor(p.Players)
	p.Ticks = axis.ticks()
	for _, player := range p.Standings() {
		p.Rows = append(p.Rows, pageRow{Player: player, EloText: p.eloText(player), Bar: axis.bar(player.Elo)})
	}
	if p.Crosstable = len(p.Rows) <= pageCrosstablePlayers; p.Crosstable {
		p.fillCrosstable()
	}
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
		fill(m.Opponent, m.Player, m.opponentPoints(), m.Games)
	}
}
