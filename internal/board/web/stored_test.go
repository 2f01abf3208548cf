package web

import (
	"os"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestTheGamesThatTheReleasedPageKeptOpen(t *testing.T) {
	stored, err := os.ReadFile("../../../testdata/released/browser.json")
	if err != nil {
		t.Fatal(err)
	}
	onBothTransports(t, func(p tab, s site) {
		script[bool](p, `localStorage.clear(); sessionStorage.clear(); Object.assign(localStorage, JSON.parse(%s)); true`,
			string(stored))
		p.do(chromedp.Navigate(s.url))
		p.awaitText("#players", "Level 2")
		p.expect("the latest game", p.mainLine(), "b3|c3")
		p.expect("its help", withState[bool](p, `state.game.assisted`), true)

		p.follow("fen=r3/4/4/3b+r&id=VUY7F6BPT46J2FYYECNVXV6GLI")
		p.awaitText("#players", "Işıl")
		p.expect("the loaded record", p.mainLine(), "a3|d2|a2|d3")
		p.expect("its side line", p.text(".branch button"), "b3")

		if s.Server == nil {
			counted := p.counted()
			if len(counted) != 1 || counted[0].Players[1] != "weighted,Territory=25" {
				t.Errorf("the site's statistics hold %v, want the game against weighted", counted)
			}
		}
	})
}
