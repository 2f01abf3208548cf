package web

import (
	_ "embed"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"example.com/foothold/internal/format/pgn"
)

// coarse draws the same layout with fewer pixels, since nobody looks at them.
const coarse = 0.5

//go:embed testdata/faults.js
var faults string

func TestMain(m *testing.M) {
	m.Run()
	if shared.quit != nil {
		shared.quit()
	}
	_ = os.RemoveAll(staticFolder)
}

// onBothTransports takes the same steps with the server and with the static site, each from an empty storage.
func onBothTransports(t *testing.T, steps func(tab, site)) {
	browser := launch(t)
	t.Run("server", func(t *testing.T) {
		s := newSite(t, t.TempDir())
		steps(openTab(browser, t).at(s.url), s)
	})
	t.Run("static", func(t *testing.T) {
		s := newStaticSite(t)
		steps(openTab(browser, t).at(s.url), s)
	})
}

func (p tab) at(url string) tab {
	p.t.Helper()
	p.visit(url, 1200, 640, chromedp.EmulateScale(coarse))
	return p
}

// another opens a second tab.
func (p tab) another(url string) tab { return openTab(p.browser, p.t).at(url) }

func (p tab) resize(width, height int64) {
	p.do(chromedp.EmulateViewport(width, height, chromedp.EmulateScale(coarse)))
}

func (p tab) reload() {
	p.t.Helper()
	p.do(chromedp.Reload())
}

// inject runs a script before each page that the tab loads.
func (p tab) inject(source string) {
	p.t.Helper()
	if _, err := chromedp.Call(p.ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: source}); err != nil {
		p.t.Fatal(err)
	}
}

// callFromPage makes a call by the page's own transport.
func callFromPage[Answer any](p tab, name, request string) Answer {
	p.t.Helper()
	return script[Answer](p, `moduleOf("api").then(({ call }) => call(%s, JSON.parse(%s), new AbortController().signal))`, name, request)
}

// counted is the games in the statistics.
func (p tab) counted() (records []*pgn.Game) {
	p.t.Helper()
	for r, err := range pgn.Read(strings.NewReader(callFromPage[struct {
		PGN string `json:"pgn"`
	}](p, "archive", "{}").PGN), "", pgn.Options{}) {
		if err != nil {
			p.t.Fatal(err)
		}
		records = append(records, r)
	}
	return records
}
