package web

import (
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// cutText lists the texts that reach beyond the screen, or beyond an element around them that neither grows nor scrolls.
const cutText = `{
	const cut = [];
	const walker = document.createTreeWalker(document.querySelector("dialog[open]") ?? document.body, NodeFilter.SHOW_TEXT);
	for (let node; (node = walker.nextNode());) {
		const parent = node.parentElement;
		if (!node.data.trim() || !parent.checkVisibility() || parent.closest("svg, option, #title, #status")) continue;
		const range = document.createRange();
		range.selectNode(node);
		const { left, right } = range.getBoundingClientRect();
		for (let around = parent; around; around = around.parentElement) {
			const [style, box] = [getComputedStyle(around), around.getBoundingClientRect()];
			if (style.overflowX === "auto" && around.scrollWidth > around.clientWidth && around.matches(".scrolls, #lab *")) break;
			if (["inline", "contents"].includes(style.display) || (left >= box.left - 1 && right <= box.right + 1)) continue;
			cut.push(node.data);
			break;
		}
	}
	const ruler = document.createElement("canvas").getContext("2d");
	for (const menu of document.querySelectorAll("select")) {
		const style = getComputedStyle(menu);
		ruler.font = style.fontWeight + " " + style.fontSize + " " + style.fontFamily;
		const room = menu.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
		if (menu.checkVisibility()) cut.push(...[...menu.options].map(({ text }) => text).filter((text) => ruler.measureText(text).width > room + 1));
	}
	if (document.documentElement.scrollWidth > innerWidth) cut.push("(the page scrolls sideways)");
	cut.join(" | ");
}`

func TestNoTextIsCutOnAPhone(t *testing.T) {
	p := openTab(launch(t), t).at(newSite(t, t.TempDir()).url)
	p.resize(360, 640)
	// Each dialog draws its words when it opens.
	look := func(what string, open ...string) {
		for _, language := range []string{"tr", "ru", "en"} {
			p.set("#language", language)
			p.click(open...)
			p.until(`!calling()`)
			p.expect(what+" in "+language+": cut text", script[string](p, cutText), "")
			p.expect(what+" in "+language+": missing words", script[bool](p, `/undefined|\{\w+\}/.test(document.body.innerText)`), false)
			if len(open) > 0 {
				p.click("dialog[open] .close")
			}
		}
	}
	look("a new game")
	look("help", "#open-help")
	look("sharing", "#open-share")
	look("the editor", "#open-share", "#share-dialog .open-editor")
	p.click("#open-new", "#mode-watch")
	p.set("#choose-first", "weighted")
	p.click("#new-dialog .close")
	look("choosing a game", "#open-new")
	p.follow("game=towers&moves=d5,e5&p1=limiter&p2=weighted,Connectivity=-30,Expansion=30")
	p.awaitText("#players", "Limiter")
	p.click("#analyse")
	p.await("#deeper")
	look("a paused game with analysis")
	p.follow("fen=rrrr/rrrr/1rbb/rrbb+r&p2=maximalist")
	p.click(".playable #cell-a2.legal")
	p.awaitText("#notice", "Added")
	look("a finished game")
	look("statistics", "#open-stats")
	p.follow("puzzle=r3/r2b/r2b/3b+r")
	p.click(".solving #cell-a1")
	p.await(".cell.lost")
	look("a puzzle")
	p.paste(`[White "Wolfeschlegelsteinhausenbergerdorff"] [FEN "4/4/3r/1r1b r"] 1. a1 c1`)
	p.click("#open-review", "#retry-0")
	p.await(".cell.lost")
	p.follow("moves=a1")
	p.awaitText("#problem-text", "cannot be opened")
	look("a mistake and a problem")
	p.click("#dismiss", "#open-lab")
	look("the Lab")

	script[bool](p, `Object.assign(document.querySelector(".player strong").style, { whiteSpace: "nowrap", overflow: "hidden" }); true`)
	p.expect("a name that is cut on purpose", script[string](p, cutText), "Wolfeschlegelsteinhausenbergerdorff")
}

func TestAPhoneShowsTheBoardThatAButtonChanged(t *testing.T) {
	p := openTab(launch(t), t).at(newSite(t, t.TempDir()).url + "#puzzle=r3/r2b/r2b/3b+r")
	p.resize(360, 640)
	const uncovered = `board.getBoundingClientRect().top
		>= document.querySelector(".scoreboard").getBoundingClientRect().bottom`
	p.click("#cell-a1")
	for _, clicks := range [][]string{{"#play-out"}, {"#back", "#reveal"}, {"#next-puzzle"}, {"#open-new", "#start"}} {
		p.click(clicks...)
		p.expect("the board is in sight after "+clicks[len(clicks)-1], p.until(uncovered), true)
		p.until(`!calling()`)
	}
}

func TestFingers(t *testing.T) {
	p := openTab(launch(t), t).at(newSite(t, t.TempDir()).url)
	p.do(chromedp.EmulateViewport(375, 553, chromedp.EmulateTouch))
	inSight := func(selector string) bool {
		return script[bool](p, `{ const e = document.querySelector(%s), box = e.getBoundingClientRect(); e.contains(document.elementFromPoint(box.x + 9, box.bottom - 4)); }`, selector)
	}
	// The events bring their own times, so a slow machine makes no difference.
	clock := time.Now()
	touch := func(x, y float64, after, held time.Duration) {
		for _, event := range []input.DispatchTouchEventParams{{Type: "touchStart", TouchPoints: []*input.TouchPoint{{X: x, Y: y}}}, {Type: "touchEnd", TouchPoints: []*input.TouchPoint{}}} {
			clock, after = clock.Add(after), held
			event.Timestamp = input.TimeSinceEpoch(float64(clock.UnixMilli()) / 1000)
			if _, err := chromedp.Call(p.ctx, input.DispatchTouchEvent, event); err != nil {
				t.Fatal(err)
			}
		}
	}
	p.expect("the status is in sight", inSight("#status-above"), true)
	p.click("#open-new")
	p.expect("the choice of game is in sight", inSight("#game-towers"), true)
	p.click("#game-towers", "#mode-people")
	x, y := p.centre("#start")
	script[bool](p, `clicks = 0; document.addEventListener("click", () => clicks++); true`)
	touch(x, y, 0, 30*time.Millisecond)
	touch(x, y, 100*time.Millisecond, 30*time.Millisecond)
	p.await(".playable #cell-d5.legal")
	p.expect("clicks of a double tap", script[int](p, `clicks`), 1)

	x, y = p.centre("#cell-d5")
	touch(x, y, time.Second, 450*time.Millisecond)
	p.await("#sightlines line")
	p.expect("played by a long press", p.count("#cell-d5.owned"), 0)
	touch(x, y, time.Second, 30*time.Millisecond)
	p.await("#move-1")
}
