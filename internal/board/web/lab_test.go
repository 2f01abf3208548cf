package web

import (
	"fmt"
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

func (p tab) inSight(selector string) bool {
	p.t.Helper()
	return script[bool](p, `{
		const { top, bottom } = document.querySelector(%s).getBoundingClientRect();
		top >= 0 && bottom <= innerHeight;
	}`, selector)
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
		p.expect("the tree and its sentence are in sight", p.inSight("#lab-picture") && p.inSight("#lab-sentence"), true)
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
		scoreByAnotherFormula(p)
	})
}

func scoreByAnotherFormula(p tab) {
	p.click("#lab-depth-3")
	for _, strategy := range []string{"globalist", "hard"} {
		p.pick("#lab-strategy", strategy)
		p.awaitLab()
		value := p.text("#lab-terms tbody tr:first-child [aria-current]")
		p.awaitText("#lab-sentence", "chooses "+p.text("#lab-terms tbody tr:first-child th b")+", with the value "+value)
	}
	p.awaitText("#lab-terms tbody tr:first-child td", "10 × 0 = 0|3 × 0 = 0|0 × ")
}

// pick chooses from a menu of the Lab, which listens for input.
func (p tab) pick(selector, value string) {
	p.t.Helper()
	script[bool](p, `Object.assign(document.querySelector(%s), { value: %s }).dispatchEvent(new Event("input", { bubbles: true }))`, selector, value)
}

func TestTheLabsTable(t *testing.T) {
	p := openTab(launch(t), t).at(newSite(t, t.TempDir()).url + "#game=cotanak&size=4&lab.depth=4")
	p.awaitText("#lab-progress", "Nodes 24 of 24")
	p.click("#lab-table")
	p.awaitText("#lab-progress", "Nodes 23 of 23")
	p.awaitLab()
	p.expect("the count", p.text("#lab-counts [aria-current]"), "23")
	p.click("#lab-next-hit")
	p.awaitText("#lab-sentence", "the line a3 c1 b4 led to this same position, and showed it to be worth at most −3. That does not beat α = 0")
	p.expect("hits", p.count(".lab-node.hit.current"), 1)
}

// The figures are those that foothold tree gives in internal/analysis/playouts/testdata/lesson.txt.
func TestTheLabsMonteCarloSearch(t *testing.T) {
	onBothTransports(t, func(p tab, s site) {
		p = p.another(s.url + "#game=cotanak&moves=b6,f2&lab.playouts=12")
		p.awaitLab()
		p.pick("#lab-strategy", "mcts")
		p.awaitText("#lab-sentence", "Red plays b5, the most visited move: 5 of 12 playouts, with a mean of 0.600.")
		p.awaitText("#lab-growth tbody :is(th, td)", "b5|5|0.600|+2|a5|4|0.375|−2|c6|3|0.167|0")
		p.awaitText("#lab-growth .lab-result", "It is right")
		p.expect("lines, and those dashed", [2]int{p.count(".lab-plot polyline"), p.count(".lab-plot polyline.worse")}, [2]int{3, 2})
		for _, want := range []string{
			"Back up. Every node on the path gets a visit. Red’s moves get ½, and Blue’s get ½.",
			"Simulate. Both sides play at random to the end, which takes 30 moves. It is a draw.",
			"Expand. Blue’s e2 gets a node.",
			"Select. Red explores a5, whose sum is the highest: 0.333\u00a0+\u00a01.261\u00a0=\u00a01.594. b5 has a better mean, 0.600,",
		} {
			p.do(chromedp.KeyEvent(kb.PageUp))
			p.awaitText("#lab-sentence", want)
		}
		p.expect("the chosen child", p.text(".lab-node.current text"), "a5|3|0.333|+1.261|1.594")
		p.reload()
		for language, want := range map[string]string{"tr": "keşfeder: 0,333", "ru": "Красные исследуют a5"} {
			p.set("#language", language)
			p.awaitText("#lab-sentence", want)
			p.expect("c's label overflows", script[bool](p,
				`[...document.querySelectorAll(".lab-exploration")]
					.some((e) => e.scrollWidth > e.clientWidth + 2)`), false)
		}
		p.set("#language", "en")
		p.do(chromedp.KeyEvent(kb.PageUp + kb.PageUp + kb.PageUp + kb.PageUp + kb.PageUp))
		p.awaitText("#lab-sentence", "Select. Red takes b5: it has the highest sum, 0.500")
		p.click("#lab-next-playout")
		p.awaitText("#lab-progress", "Playout 12 of 12")

		p.focusAndType("#lab-exploration", kb.Home)
		p.awaitText("#lab-c", "c = 0.00")
		p.awaitText(".lab-node.current text", "+0.000")
		p.expect("c is in the link", strings.Contains(script[string](p, `location.hash`), "lab.exploration=0"), true)
		p.paste("rrrr/rrrr/bbrr/bbbr b")
		p.awaitText("#lab-sentence", "The game is over.")
	})
}

func TestARemoteStepsTheLabWhereverTheFocusIsAndItsSentenceIsOnScreen(t *testing.T) {
	p := openTab(launch(t), t).at(newSite(t, t.TempDir()).url + "#game=cotanak&lab.depth=6")
	p.awaitLab()
	for i, focus := range []string{"#lab-tree", "#lab-mobility", "#language", "#lab-strategy", "#lab-step", "#open-new", "#lab-play"} {
		p.focusAndType(focus, kb.PageDown)
		p.awaitText("#lab-progress", fmt.Sprint("Step ", i+1, " of"))
		p.expect("the sentence is in sight after "+focus, p.inSight("#lab-sentence"), true)
	}
	p.expect("controls", p.text("#language, #lab-strategy, #lab-mobility"), "en|weighted|3")
	p.click("#lab-sentence")
	p.do(chromedp.KeyEvent(kb.PageDown + kb.ArrowRight))
	p.awaitText("#lab-progress", "Step 9 of")

	p.set("#language", "tr")
	for _, screen := range [][2]int64{{1280, 600}, {1280, 720}, {360, 640}, {740, 340}} {
		p.resize(screen[0], screen[1])
		p.focusAndType("#lab-next-cut", kb.Enter)
		p.await("#lab-sentence.cut")
		p.expect(fmt.Sprint("a cut's reason is in sight at ", screen), p.inSight("#lab-sentence"), true)
	}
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
	script[bool](p, `!scrollTo(0, 0)`)
	p.do(chromedp.KeyEvent(kb.PageUp))
	p.expect("the sentence is above the problem", script[bool](p,
		`document.getElementById("lab-sentence").getBoundingClientRect().bottom
			<= problem.getBoundingClientRect().top`), true)
	p.expect("choices", p.text("#lab-choices h4"), "Medium: b5|Hard: c4")
	p.awaitText("#lab-choices", "3 × 2 − 0 = 6")
	p.expect("the best move's terms", p.text("#lab-terms tbody tr:first-child td"), "10 × 1 = 10|3 × 4 = 12|0 × 1 = 0|0 × 7 = 0|22")
	p.click("#dismiss", "#cell-c4")
	p.awaitText("#lab-sentence", "Blue chooses")
	p.focusAndType("#lab-tree", kb.Home, kb.ArrowLeft)
	p.awaitText("#lab-sentence", "Every value is for Blue")
}
