package web

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// smallTree is 21 nodes to depth 3, with two cuts. foothold tree draws it in internal/analysis/tree/testdata/cuts.txt.
const smallTree = "#game=cotanak&fen=rr2/4/4/3b+b"

func (p tab) awaitLab() {
	p.t.Helper()
	for _, part := range []string{"search", "counts", "terms", "choices"} {
		p.await("#lab-" + part + `[aria-busy="false"]`)
	}
}

func (p tab) focusAndType(selector string, keys ...string) {
	p.t.Helper()
	script[bool](p, `!document.querySelector(%s).focus()`, selector)
	for _, key := range keys {
		p.do(chromedp.KeyEvent(key))
	}
}

func TestTheLab(t *testing.T) {
	onBothTransports(t, func(p tab, s site) {
		p = p.another(s.url + smallTree)
		p.click("#open-lab")
		p.awaitLab()
		p.expect("the Lab is at the top", script[bool](p, `Math.abs(document.getElementById("lab").getBoundingClientRect().top) < 2`), true)
		p.do(chromedp.KeyEvent(kb.Home + kb.PageDown))
		p.awaitText("#lab-progress", "Step 2 of")
		// A remote still steps after a switch has been used.
		p.focusAndType("#lab-depth-3", kb.PageDown)
		p.awaitText("#lab-progress", "Step 3 of")
		p.focusAndType("#lab-pruning", kb.End)
		p.expect("the scores cover the buttons", script[bool](p, `{
			scrollTo(0, 200);
			document.querySelector(".scoreboard").getBoundingClientRect().bottom > document.getElementById("controls").getBoundingClientRect().top;
		}`), false)
		stepThroughTheSearch(p)
		switchTheSearch(p)
		turnTheWeights(p)
	})
}

func stepThroughTheSearch(p tab) {
	p.awaitText("#lab-sentence", "Blue chooses c1, with the value 0")
	p.expect("nodes", p.count(".lab-node:not(.cut)"), 21)
	p.expect("cuts", p.count(".lab-node.cut"), 2)
	p.focusAndType("#lab-tree", kb.Home, kb.ArrowRight, kb.ArrowRight, kb.PageDown, kb.ArrowRight)
	p.awaitText("#lab-sentence", "b1 gives 3, the best so far for Blue here. α rises to 3.")
	p.expect("windows", p.text(".lab-window span"), "α −∞|β +∞|α −∞|β +∞|α 3|β +∞")
	p.focusAndType("#lab-tree", kb.ArrowLeft)
	p.expect("the leaf's board", p.count(`#lab-board [aria-label="rr2/r3/4/1bbb r"]`), 1)
	p.expect("windows a step back", p.text(".lab-window span"), "α −∞|β +∞|α −∞|β +∞|α −∞|β +∞|α −∞|β +∞")

	p.focusAndType("#lab-next-cut", kb.Enter)
	p.awaitText("#lab-sentence", "skip c2 d2: Blue gets at least 0 here, and Red, who can already hold the value to 0 by the line c1 b3,")
	p.expect("crossed cells", p.count("#lab-board path"), 2)
	p.focusAndType("#lab-next-cut", kb.Enter)
	const secondCut = "skip c4: Red holds the value to at most 0 here, and Blue, who is already sure of 0 by the line c1,"
	p.awaitText("#lab-sentence", secondCut)
	p.reload()
	p.awaitText("#lab-sentence", secondCut)
	for language, want := range map[string]string{"tr": "c4 güvenle atlanır: Kırmızı", "ru": "c4 можно не смотреть: здесь Красные"} {
		p.set("#language", language)
		p.awaitText("#lab-sentence", want)
	}
	p.set("#language", "en")
}

func switchTheSearch(p tab) {
	for _, test := range [][2]string{{"#lab-order-best", "15"}, {"#lab-deepening", "25"}, {"#lab-pruning", "39"}, {"#lab-depth-1", "3"}} {
		p.click(test[0])
		p.awaitText("#lab-progress", "Nodes "+test[1]+" of "+test[1])
		p.awaitLab()
		p.expect("the count after "+test[0], p.text("#lab-counts [aria-current]"), test[1])
	}
}

func turnTheWeights(p tab) {
	p.click("#lab-play")
	p.awaitText(".lab-result", "Mean margin: 0.0")
	p.expect("games", p.count(".lab-games li"), 20)
	p.focusAndType("#lab-connectivity", kb.End)
	p.focusAndType("#lab-mobility", kb.ArrowRight)
	p.awaitText("#lab-terms tbody tr:first-child td", "10 × 0 = 0|4 × 0 = 0|30 × 0 = 0|0 × 0 = 0|0")
	p.expect("results of other weights", p.count(".lab-games li"), 0)
	address := script[string](p, `location.hash`)
	p.expect("weights in "+address, strings.Contains(address, "lab.mobility=4&lab.connectivity=30"), true)
}

func TestTheLabFollowsTheBoardAndExplainsABadLink(t *testing.T) {
	p := openTab(launch(t), t).at(newSite(t, t.TempDir()).url + "#game=cotanak&fen=rrr3/2r3/6/5b/5b/4bb+r&lab.depth=99&lab.step=2")
	p.awaitText("#problem-text", "lab.depth=99")
	p.awaitLab()
	p.awaitText("#lab-progress", "Nodes 2 of 62")
	p.expect("choices", p.text("#lab-choices h4"), "Medium: b5|Hard: c4")
	p.awaitText("#lab-choices", "3 × 2 − 0 = 6")
	p.expect("the best move's terms", p.text("#lab-terms tbody tr:first-child td"), "10 × 1 = 10|3 × 4 = 12|0 × 1 = 0|0 × 7 = 0|22")
	p.click("#dismiss", "#cell-c4")
	p.awaitText("#lab-sentence", "Blue chooses")
	p.focusAndType("#lab-tree", kb.Home, kb.ArrowLeft)
	p.awaitText("#lab-sentence", "Every value is for Blue")
}
