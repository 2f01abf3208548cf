package web

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// mainLine is the moves of the game itself, without its side lines.
func (p tab) mainLine() string { return p.text(`#moves [id^="move-"]`) }

// follow changes the address as a person would, by pasting a link.
func (p tab) follow(fragment string) { script[string](p, `location.hash = %s`, fragment) }

func (p tab) address() string { return script[string](p, `location.href`) }

// fault spoils one kind of call, as testdata/faults.js describes. An empty one mends them all.
func (p tab) fault(call, fault string) {
	script[bool](p, `faultOf = (name) => (name === %s ? %s : ""); true`, call, fault)
}

func TestAGameCannotBeLost(t *testing.T) {
	onBothTransports(t, func(p tab, s site) {
		sideLinesStay(p)
		refusedPastesAndLinks(p)
		aWayBack(p)
		twoTabsShareAGame(p, s)
		failedCalls(p)
		oldGameOpens(p, s)
	})
}

func sideLinesStay(p tab) {
	p.paste(`[FEN "r3/4/4/3b r"] 1. a3 d2 2. a2 d3`)
	p.click("#move-2", ".playable #cell-b3")
	p.await("#branch-0-3")
	p.click("#undo")
	p.await("#cell-b3.legal")
	p.expect("the game after an undo in a side line", p.mainLine(), "a3|d2|a2|d3")
	p.click("#back", "#undo")
	p.await("#table:not(:has(#move-4))")
	p.reload()
	p.await(".cell")
	p.expect("the side lines", p.text(".branch button"), "d3|b3")
	p.click("#branch-1-3")
	p.await("#cell-b3.owned")
	p.expect("the address", strings.Contains(p.address(), "#game=cotanak&fen=r3/4/4/3b+r&moves=a3,d2,a2&line=a3,d2,b3&id="), true)
}

func refusedPastesAndLinks(p tab) {
	p.set("#language", "tr")
	p.click("#open-share")
	for text, want := range map[string]string{"42": "FEN veya hamle yok", "1. a5 a1": "a1 hamlesi kural dışı. Kendi", "r5/6 r": "FEN geçersiz"} {
		p.set("#pasted", text)
		p.click("#load")
		p.awaitText("#problem-text", want)
	}
	p.click("#share-dialog .close")
	p.set("#language", "en")
	for fragment, want := range map[string]string{
		"moves=a5,a1": "The move a1 is illegal", "fen=r3/4+r": "The FEN is not valid", "game=chess": "does not exist", "p1=level-99": "a player", "mvoes=a5": "“mvoes=a5”",
	} {
		p.follow(fragment)
		p.awaitText("#problem-text", want)
		p.click("#dismiss")
		p.expect("the game after a bad link", p.mainLine(), "a3|d2|a2")
	}
}

func aWayBack(p tab) {
	p.follow("game=towers&size=4&moves=b3,c3&ply=1&name1=Işıl")
	p.awaitText("#players", "Işıl")
	p.expect("towers in the linked position", p.count(".owned"), 5)
	p.click("#previous-game")
	p.await("#branch-1-3")

	// Playing on keeps the moves so far, and the side that is to move.
	p.click("#play-on", "#start")
	p.awaitText(".player.side-1", "You")
	p.expect("the moves so far", p.mainLine(), "a3|d2|a2")
	script[bool](p, `history.back(); true`)
	p.await("#branch-1-3")

	p.click("#open-new", "#new-dialog .open-editor", "#editor-clear", "#edit-a4", "#edit-b1", "#edit-b1", "#editor-turn-1", "#editor-done")
	p.await("#editor-dialog:not([open])")
	p.expect("legal cells in the set-up position", p.cells(".legal.side-1"), "a1 b2 c1")
	p.click("#open-stats")
	p.awaitText("#kept-games", "Işıl – Person")
	p.click("#stats-dialog .close")
}

func twoTabsShareAGame(p tab, s site) {
	p.follow("fen=rrrr/rrrr/rrrr/2rb+r&p2=easy")
	p.awaitText("#players", "Easy")
	other := p.another(p.address())
	p.click("#cell-a1")
	other.await("#move-2")
	other.click(".playable #cell-b1")
	for _, each := range []tab{other, p} {
		each.awaitText("#notice", "Added to your statistics")
	}
	other.close()
	p.click("#undo", "#table:not(:has(#move-3)) #undo", "#table:not(:has(#move-1)) .playable #cell-b1", "#table:has(#move-2) .playable #cell-a1")
	p.awaitText("#notice", "already in your statistics")
	p.expect("games counted", len(p.counted()), 1)

	// Someone else's finished game is not counted, and a past one opens for review.
	p.follow("fen=rrrr/rrrr/rrrr/2rb+r&p2=hard&moves=a1,b1&id=THEIRS")
	p.awaitText("#players", "Hard")
	p.click("#open-stats", "#past-0")
	p.await("#review-body:not(:has(progress)) .graph")
	p.awaitText("#players", "Easy")
	p.expect("games counted after a link", len(p.counted()), 1)
	p.another(s.url).awaitText("#players", "Easy")
}

func failedCalls(p tab) {
	p.startGame("cotanak", "easy", 0)
	p.await(".playable #cell-a5.legal")
	p.fault("hint", "fail")
	p.click("#hint")
	p.await("#problem:not([hidden])")
	p.fault("move", "hang")
	p.click("#cell-a5")
	p.awaitText("#problem-text", "no answer yet")
	p.expect("the piece is still drawn", p.count("#cell-a5.owned"), 0)
	// The hint is tried again too. If it came before the move, it would rightly count as help.
	p.fault("hint", "fail")
	p.click("#try-again")
	p.await("#move-2")
	p.expect("helped by a hint that never came", withState[bool](p, `state.game.assisted`), false)

	p.click("#first", "#cell-b6")
	p.awaitText("#notice", "Back to game")
	p.expect("cells that look playable in the past", p.count(".legal"), 0)

	p.fault("pgn", "fail")
	p.click("#open-share", "#share-dialog #try-again", "#copy-pgn")
	p.expect("said of an empty box", p.text("#share-notice"), "")

	moves := p.mainLine()
	p.inject(`if (!sessionStorage.refused) faultOf = (name) => name === "show" && (sessionStorage.refused ? "" : (sessionStorage.refused = "fail"))`)
	p.reload()
	p.click("#try-again")
	p.await(".cell")
	p.expect("the game after a refused reload", p.mainLine(), moves)
}

// oldGameOpens has the browser hold what the first release kept.
func oldGameOpens(p tab, s site) {
	script[bool](p, `localStorage.setItem("foothold.game", %s); true`, `{"match":{"id":"OLD","game":"towers","start":"r2g/4/4/g2r r",`+
		`"moves":["b3","c3"],"players":["human","level-2"],"assisted":false},"saved":"","paused":false}`)
	p.do(chromedp.Navigate(s.url))
	p.await(".cell")
	p.expect("its moves", p.mainLine(), "b3|c3")
	p.expect("its identity and help", withState[string](p, `state.game.id + state.game.assisted`), "OLDfalse")
}

func TestReviewAgreesWithItself(t *testing.T) {
	onBothTransports(t, func(p tab, _ site) {
		const record = `[FEN "r3g/5/5/5/g3r r"] 1. b4 d4 2. a4 e4`
		review := func() string {
			p.paste(record)
			p.click("#open-review")
			p.await("#review-body:not(:has(progress)) .mistakes")
			return p.text("#moves button, #review-body td") + script[string](p, `document.querySelector(".review .curve").getAttribute("points")`)
		}
		p.expect("a second review", review(), review())
		p.expect("the graph steps where the list shows a loss, and only there", script[bool](p, `{
			const { points } = document.querySelector(".review .curve");
			[1, 2, 3, 4].every((ply) => (points[ply].y !== points[ply - 1].y) === Boolean(document.querySelector("#move-" + ply + " .loss")));
		}`), true)
		for index := range p.count(".mistakes button") {
			p.click(fmt.Sprintf(".mistakes button:nth-child(%d)", index+1))
			p.await(".cell.lost")
			p.expect("the mistake and its reply", p.count(".cell.mistake, .cell.reply"), 2)
			p.awaitText("#notice", "answers "+p.cells(".reply"))
			p.click("#reveal")
			p.awaitText("#notice", "No move is better")
		}
		p.click(".mistakes button", "#play-out")
		p.awaitText("#notice", "trying out moves")
	})
}

func TestAReviewShowsItsVerdictsAsTheyComeAndCanBeStopped(t *testing.T) {
	onBothTransports(t, func(p tab, _ site) {
		p.paste(`[Variant "towers"] 1. e4 d4 2. c6 d1 *`)
		const fault = `void (faultOf = (name) => (name === %s && document.querySelector("#moves .loss") ? "hang" : ""))`
		script[chromedp.Void](p, fault, "review")
		p.click("#open-review")
		p.until(`hanging.size === 1`)
		p.await("#move-4 .loss.mistake")
		p.expect("verdicts so far", withState[int](p, `verdicts().filter(Boolean).length`), 1)
		p.click("#stop-review")
		p.until(`hanging.size === 0 && !calling()`)
		p.click("#retry-3")
		p.awaitText("#notice", "This is an estimate.")
		p.awaitText("#stop-review", "Resume")
		script[chromedp.Void](p, fault, "nothing")
		p.click("#stop-review")
		p.await("#review:has(#stop-review[hidden]):not(:has(progress)) #retry-3")
		p.expect("an old estimate is still explained", strings.Contains(p.text("#notice"), "estimate"), false)
	})
}

func TestAReviewThatIsAskedForAgainIsNotStopped(t *testing.T) {
	p := openTab(launch(t), t).at(newSite(t, t.TempDir()).url)
	p.paste(`[FEN "r3g/5/5/5/g3r r"] 1. b4 *`)
	script[chromedp.Void](p, `void (faultOf = (name) => (name === "review" ? "hang" : ""))`)
	p.click("#open-review", "#stop-review", "#undo")
	p.await("#review[hidden]")
	p.click(".playable .legal", "#open-review")
	p.expect("the button", p.text("#stop-review"), "Stop")
}

func TestTheTotalsLeaveOutARefereesMoves(t *testing.T) {
	p := openTab(launch(t), t).at(newSite(t, t.TempDir()).url)
	p.paste(`[Variant "towers"] [OpeningPlies "2"] 1. f3 e5 *`)
	p.click("#open-review")
	p.await("#review-body:not(:has(progress)) .graph")
	p.expect("the totals", p.text("#review-body td"), "0|0|0|0")
}
