package web

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

func TestThePageHasNoSurprises(t *testing.T) {
	onBothTransports(t, func(p tab, _ site) {
		untouchedGamesCostNothing(p)
		resigningTakesTwoPresses(p)
		resigning(p)
		helpAfterTheEnd(p)
		aRunOfPasses(p)
		copiesAreTheRealGame(p)
		linksAsPeopleBringThem(p)
		resizingADraft(p)
	})
}

func untouchedGamesCostNothing(p tab) {
	p.click("#analyse", "#open-new", "#size-4", "#start")
	p.await(".board:not(:has(#cell-e5)) .legal.side-0")
	p.expect("a way back to an untouched game", p.count("#previous-game:not([hidden])"), 0)
	p.click(".playable #cell-a3")
	p.await("#move-2")
	played := p.mainLine()
	for range 2 {
		p.click("#open-new", "#start")
		p.await("#table:not(:has(#move-2)) .playable .legal.side-1")
	}
	p.reload()
	p.click("#previous-game")
	p.await("#move-2")
	p.expect("the previous game", p.mainLine(), played)
}

func resigningTakesTwoPresses(p tab) {
	script[bool](p, `!resign.focus()`)
	for _, held := range []bool{false, true} {
		enter := input.DispatchKeyEventParams{Type: "keyDown", Key: "Enter", Text: "\r", AutoRepeat: &held}
		if _, err := chromedp.Call(p.ctx, input.DispatchKeyEvent, enter); err != nil {
			p.t.Fatal(err)
		}
	}
	p.until(`!calling()`)
	p.expect("after a held key", p.text("#resign:not([hidden])"), "Really resign?")
	p.click("#previous", "#next")
	p.expect("after second thoughts", p.text("#resign"), "Resign")
}

func resigning(p tab) {
	p.click("#resign")
	p.awaitText("#resign", "Really")
	p.click("#resign")
	p.awaitText("#notice", "Added to your statistics.")
	p.expect("status", p.text("#status"), "Red resigned, and Blue wins")
	p.expect("its record", strings.Contains(p.counted()[0].PGN(), `[Termination "resignation"]`), true)
	p.click("#open-review")
	p.await("#review-body:not(:has(progress)) .graph")
	p.click("#open-stats")
	p.awaitText("#past-games", "Resigned")
	p.expect("wins, draws, losses and margin", p.text(".tiles strong"), "0|0|1|–")
	p.click("#stats-dialog .close")

	// A finished game is a previous game too.
	p.paste("r3/4/4/3b b")
	p.click("#previous-game")
	p.awaitText("#status", "resigned")
}

func helpAfterTheEnd(p tab) {
	p.click("#undo", "#table:not(:has(#move-3)) #resign")
	p.awaitText("#resign", "Really")
	p.click("#resign")
	p.awaitText("#notice", "already in your statistics")
}

func aRunOfPasses(p tab) {
	script[bool](p, `{
		const { setTimeout: wait } = window;
		window.pauses = 0;
		window.setTimeout = (task, delay) => (pauses += delay >= 400 && delay < 1000, wait(task, delay));
		true;
	}`)
	p.follow("fen=rb2/b3/4/4+r&p2=level-2")
	p.click("#pause")
	p.await("#table:has(#move-20) .controls.over")
	passes := strings.Count(p.mainLine(), "pass")
	p.expect("a run", passes > 10, true)
	p.expect("pauses in it", script[int](p, `pauses`), 1)
}

// copied is the labels and the texts of the link, the FEN and the PGN.
func (p tab) copied() (labels, link, record string) {
	p.click("#open-share")
	p.awaitText("#pgn", "[Event")
	defer p.click("#share-dialog .close")
	return p.text("#link-label, #fen-label, #pgn-label"), p.text("#link"), p.text("#pgn")
}

func copiesAreTheRealGame(p tab) {
	p.paste(`[White "Ada"] [FEN "r3/4/4/3b r"] [OpeningPlies "1"] [Termination "crash"] [Reason "exit 1 & no move"]
		1. a3 d2 2. a2 1-0`)
	_, link, record := p.copied()
	p.click("#move-1", ".playable #cell-c1")
	p.await("#branch-0-2")
	labels, _, fromSideLine := p.copied()
	p.expect("the record, from a side line", fromSideLine, record)
	p.expect("side lines named", strings.Count(labels, "side line"), 2)

	p.click("#back", "#undo")
	p.await("#table:not(:has(#move-3))")
	labels, changedLink, changed := p.copied()
	p.expect("a changed record's label says so", strings.Contains(labels, "Side line (PGN)"), true)
	p.expect("and so does its text", strings.Contains(changed, "Side line"), true)
	p.expect("its link", strings.Contains(changedLink, "moves=a3,d2,a2&line=a3,d2&"), true)

	p.paste(strings.Replace(link, "id=", "id=OTHER", 1))
	p.awaitText("#notice", "1-0, crash")
	_, _, passedOn := p.copied()
	p.expect("the record, through a link", passedOn, record)
}

func linksAsPeopleBringThem(p tab) {
	p.follow("game=towers&amp;size=4&amp;amp;moves=b3,c3&amp;mvoes=1&amp;ply=9")
	p.awaitText("#problem-text", "mvoes=1")
	p.awaitText("#problem-text", "ply=9")
	p.expect("the moves of an escaped link", p.mainLine(), "b3|c3")
	p.click("#dismiss", "#analyse")
	script[bool](p, `{
		const clipboardData = new DataTransfer();
		clipboardData.setData("text", "<https://example.org/board/#moves=a5>\n");
		document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
	}`)
	p.click("#load")
	p.await("#cell-a5.owned")

	p.follow("p1=weighted,Territory=-25&p2=level-3,nodes=500&moves=a5")
	p.set("#language", "ru")
	p.awaitText(".player strong", "Взвешенный, территория\u00a0−25|Уровень 3, узлы\u00a0500")
	p.set("#language", "en")
}

func resizingADraft(p tab) {
	p.click("#open-share", "#share-dialog .open-editor", "#editor-clear", "#edit-a1", "#edit-f6", "#edit-f6")
	p.click("#editor-size-4", "#editor-size-7", "#editor-done")
	p.await("#cell-g7")
	p.expect("the pieces", p.cells(".owned"), "a1 f6")
}
