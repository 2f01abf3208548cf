package web

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/position"
)

func TestWholeGames(t *testing.T) {
	t.Run("Çotanak with the pointer", func(t *testing.T) { onBothTransports(t, wholeCotanak) })
	t.Run("Towers on a phone with the keyboard", func(t *testing.T) { onBothTransports(t, wholeTowers) })
}

func TestMarksHelpAndPastedText(t *testing.T) {
	onBothTransports(t, func(p tab, s site) {
		capturesAndPasses(p)
		sightlines(p)
		reviewAndRetry(p)
		pastedTextStaysText(p)
		languagesAndThemes(p)
		watching(p)
		failedSave(p, s)
		cancelling(p, s)
	})
}

func names(cells position.Bitboard) string {
	var all []string
	for cell := range cells.Cells() {
		all = append(all, cell.String())
	}
	slices.Sort(all)
	return strings.Join(all, " ")
}

// expectSaved holds the finished board to the one record in the statistics.
func expectSaved(p tab, game position.Game, players [2]string) *pgn.Game {
	p.t.Helper()
	p.awaitText("#notice", "Added to your statistics")
	saved := p.counted()
	if len(saved) != 1 {
		p.t.Fatalf("got %d records, want 1", len(saved))
	}
	r := saved[0]
	red, other := r.Final().Pieces(position.Player1), r.Final().Pieces(position.Player2)
	p.expect("start", r.Start, position.New(game))
	p.expect("players", r.Players, players)
	p.expect("Red's cells", p.cells(".owned.side-0"), names(red))
	p.expect("the other's cells", p.cells(".owned.side-1"), names(other))
	p.expect("counts", p.text(".count"), fmt.Sprintf("%d|%d", red.Count(), other.Count()))
	want := "A draw"
	if winner, ok := r.Winner(); ok && players[winner] == "human" {
		want = fmt.Sprint("You win by ", r.MarginOf(winner), " cell")
	} else if ok {
		want = fmt.Sprint(game.Colour(winner), " wins by ", r.MarginOf(winner), " cell")
	}
	p.awaitText("#status", want)
	return r
}

func wholeCotanak(p tab, _ site) {
	p.startGame("cotanak", "medium", 0)
	p.awaitText("#players", "Medium")
	p.awaitTurn()
	p.expect("legal cells", p.cells(".legal"), "a5 b6")
	p.expect("scores before analysis is asked for", p.count(".score"), 0)
	p.click("#cell-d3")
	p.awaitText("#notice", "touches your own")
	p.awaitTurn()
	p.click("#cell-a5")
	p.await(".playable #cell-a4.legal")
	moves := p.text("#moves button")
	p.reload()
	p.await(".playable #cell-a4.legal")
	p.expect("moves after a reload", p.text("#moves button"), moves)
	p.click("#undo")
	p.await(".playable #cell-a5.legal")
	p.click("#hint")
	p.await(".legal.hinted")
	for p.awaitTurn() {
		p.click(".playable .legal")
	}
	p.expect("assisted", expectSaved(p, position.Cotanak, [2]string{"human", "medium"}).Tag("Assisted"), "yes")

	p.click("#open-new")
	p.click("#side-alternate")
	p.click("#start")
	p.await(".playable .legal.side-1")
}

func wholeTowers(p tab, _ site) {
	p.resize(360, 700)
	p.startGame("towers", "limiter", 1)
	p.await("#cell-h8")
	p.awaitTurn()
	p.expect("sideways scrolling", script[bool](p, `document.documentElement.scrollWidth > innerWidth`), false)
	for range 30 {
		if p.count(".cell:focus") == 0 {
			p.do(chromedp.KeyEvent(kb.Tab))
		}
	}
	for p.awaitTurn() {
		from, _ := position.ParseMove(p.cells(".cell:focus"))
		to := slices.MinFunc(legalCells(p), func(a, b position.Move) int { return len(arrows(from, a)) - len(arrows(from, b)) })
		p.do(chromedp.KeyEvent(arrows(from, to) + kb.Enter))
		p.await("#cell-" + to.String() + ".owned")
	}
	p.expect("assisted", expectSaved(p, position.Towers, [2]string{"limiter", "human"}).Tag("Assisted"), "")
	p.do(chromedp.KeyEvent(kb.Escape + kb.Home + kb.ArrowRight))
	p.expect("towers after one step", p.count(".owned"), 5)
	p.click("#open-stats")
	p.awaitText("#stats tbody tr", "LimiterGreen")
	p.expect("a date in the reader's own form", strings.Count(p.text("#past-games .muted"), "/"), 2)
}

func legalCells(p tab) (cells []position.Move) {
	for name := range strings.FieldsSeq(p.cells(".legal")) {
		cell, _ := position.ParseMove(name)
		cells = append(cells, cell)
	}
	return cells
}

func arrows(from, to position.Move) string {
	across, up := to.File()-from.File(), to.Rank()-from.Rank()
	return strings.Repeat(kb.ArrowRight, max(0, across)) + strings.Repeat(kb.ArrowLeft, max(0, -across)) +
		strings.Repeat(kb.ArrowUp, max(0, up)) + strings.Repeat(kb.ArrowDown, max(0, -up))
}

// drawnAtOnce clicks a cell, and looks at it before the page can have heard from the server.
func drawnAtOnce(p tab, cell string) bool {
	return script[bool](p, `{ const cell = document.querySelector(%s); cell.click(); cell.matches(".owned.last"); }`, cell)
}

func capturesAndPasses(p tab) {
	p.paste("rr2/r1b1/4/3b r")
	p.expect("a move is drawn before the server answers", drawnAtOnce(p, "#cell-b3"), true)
	p.awaitText("#notice", "Red played b3 and captured c3.")
	p.expect("last move", p.cells(".last"), "b3")
	p.expect("capture", p.cells(".captured.side-0"), "c3")

	p.paste("4/4/3r/1r1b r")
	p.click("#cell-c1")
	p.awaitText("#notice.pass", "Blue had no legal cell and passed.")
	p.expect("moves", p.text("#moves button"), "c1|pass")
	p.expect("status", p.text("#status"), "Red to move")
}

func sightlines(p tab) {
	p.paste("r2g/4/4/g2r r")
	p.expect("influence", p.text("#cell-b3 .influence, #cell-c3 .influence"), "2/0|0/2")
	x, y := p.centre("#cell-b3")
	p.do(chromedp.MouseEvent("mouseMoved", x, y))
	p.await("#sightlines line.side-0")
	p.expect("lines", p.count("#sightlines line"), 8)
	p.expect("lines to Red's towers", p.count("#sightlines line.side-0"), 2)

	p.click("#analyse")
	p.awaitText(".verdict", "+8for Red✓ exact")
	await(p.t, "every legal cell has an exact score", func() bool { return p.cells(".score.exact") == p.cells(".legal") })
	p.expect("terms", p.text("#analysis tbody th"), "Territory|Mobility|Connectivity|Future expansion")
}

func reviewAndRetry(p tab) {
	// Only c1 walls Blue in.
	p.paste(`[FEN "4/4/3r/1r1b r"] 1. a1 c1`)
	p.click("#open-review")
	p.await("#review-body:not(:has(progress)) #retry-0")
	p.expect("mistakes on the graph", p.count("#review .graph circle"), p.count(".mistakes button"))
	p.click("#retry-0")
	p.awaitText("#status", "Find a better move for Red")
	p.expect("a try is drawn before it is judged", drawnAtOnce(p, "#cell-a1"), true)
	p.awaitText("#notice", "Try another")
	p.click("#reveal")
	p.awaitText("#notice", "No move is better than c1.")
}

func pastedTextStaysText(p tab) {
	const name = `<img src=x onerror=alert(1)>`
	p.paste(`[White "` + name + `"] [Termination "<b>crash</b>"] 1. a5 1-0`)
	p.expect("name", p.text(".player.side-0 strong"), name)
	p.awaitText("#notice", "<b>crash</b>")
	p.expect("elements made of it", p.count("main img, #notice b"), 0)
	p.click("#open-share")
	p.awaitText("#pgn", name)
	p.expect("FEN", p.text("#fen"), "r5/r5/6/6/6/5b b")
	p.set("#pasted", "r5/6 r")
	p.click("#load")
	p.awaitText("#share-dialog #problem", "Not loaded")
	p.do(chromedp.KeyEvent(kb.Escape))
}

func languagesAndThemes(p tab) {
	for _, language := range [][2]string{{"tr", "Sıra: Mavi"}, {"ru", "Ход синих"}, {"en", "Blue to move"}} {
		p.set("#language", language[0])
		p.expect("status", p.text("#status"), language[1])
		p.expect("missing words", strings.Contains(script[string](p, `document.body.outerHTML`), "undefined"), false)
	}
	const background = `getComputedStyle(document.body).backgroundColor`
	before := script[string](p, background)
	p.click("#theme")
	p.expect("the same background in both themes", script[string](p, background) == before, false)
	p.click("#open-help")
	p.awaitText("#help", "Bottlenecks")
	p.do(chromedp.KeyEvent(kb.Escape))
}

func watching(p tab) {
	for _, control := range []string{"#open-new", "#size-4", "#mode-watch", "#brisk", "#start"} {
		p.click(control)
	}
	p.await(".controls.over")
	p.expect("players", p.text(".player strong"), "Medium|Hard")
}

func failedSave(p tab, s site) {
	// A folder stands where the server's file should, and the static site's storage is full.
	spoil, mend := func() error { return os.Mkdir(s.config.Stats.Path(), 0o700) }, func() error { return os.Remove(s.config.Stats.Path()) }
	if s.Server == nil {
		spoil = func() error {
			script[any](p, `{
				const { setItem } = Storage.prototype;
				window.full = true;
				Storage.prototype.setItem = function (key, value) {
					if (full && key.includes("record")) throw new DOMException("full", "QuotaExceededError");
					setItem.call(this, key, value);
				};
				true;
			}`)
			return nil
		}
		mend = func() error { script[any](p, `full = false`); return nil }
	}
	if err := spoil(); err != nil {
		p.t.Fatal(err)
	}
	p.paste("rrrr/rrrr/1rbb/rrbb r")
	p.click("#play-on", "#start")
	p.awaitText("#players", "You")
	p.click(".playable #cell-a2")
	p.awaitText("#problem:not([hidden])", "not in your statistics")
	// The game is still saved after another has taken its place.
	p.paste("r3/4/4/3b r")
	if err := mend(); err != nil {
		p.t.Fatal(err)
	}
	p.click("#try-again")
	await(p.t, "the game is counted", func() bool { return len(p.counted()) == 1 })
	p.expect("assisted", p.counted()[0].Tag("Assisted"), "yes")
}

// cancelling plays during a search that is far from its end, and then sees that search stop.
func cancelling(p tab, s site) {
	searches := func() int { return s.service.Searches() }
	if s.Server == nil {
		searches = func() int { return script[int](p, `working.size`) }
	}
	p.paste("r6g/8/8/8/8/8/8/g6r r")
	p.click("#analyse", "#deeper")
	await(p.t, "the long search is running", func() bool { return searches() == 1 })
	p.click("#open-share")
	p.awaitText("#pgn", "[Variant")
	p.click("#share-dialog .close", "#analyse")
	await(p.t, "the search has stopped", func() bool { return searches() == 0 })
	if s.Server != nil {
		p.click("#analyse", "#deeper")
		await(p.t, "the long search is running again", func() bool { return searches() == 1 })
		p.close()
		await(p.t, "the search has stopped with its page", func() bool { return searches() == 0 })
	}
}
