package report

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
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
	Facts         []fact
	Headings      []string
	Rows          []pageRow
	Crosstable    [][]encounter
	Ticks         []tick

	Style  template.CSS
	Script template.JS
	Policy string
	Data   pageData
}

type pageRow struct {
	Player
	// Figures follow the rank and the name.
	Figures []string
	EloText string
	Bar     *bar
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
	functions := template.FuncMap{"count": Count, "place": func(i int) int { return i + 1 }}
	return template.New("page").Funcs(functions).Parse(pageTemplate)
})

// WriteHTML writes one page that needs no other file: standings, a rating plot,
// the crosstable and a replay of every game.
func (s *Summary) WriteHTML(w io.Writer, replays *Replays, options PageOptions) error {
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
	p.Legend, p.Facts = strings.Join(p.legend(), " "), append(p.duelFacts(), p.endingFacts()...)
	axis, table := axisFor(p.Players), p.standingsTable()
	p.Ticks, p.Headings = axis.ticks(), table[0][2:]
	for i, player := range p.Standings() {
		p.Rows = append(p.Rows, pageRow{player, table[i+1][2:], p.eloText(player), axis.bar(player.Elo)})
	}
	if len(p.Rows) <= pageCrosstablePlayers {
		p.Crosstable = p.crosstable()
	}
}
