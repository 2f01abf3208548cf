package web

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestPuzzles(t *testing.T) {
	onBothTransports(t, func(p tab, s site) {
		aWrongMoveThenTheSolution(p)
		theNextIsMadeAhead(p)
		ownMistakesReturn(p)
		p.follow("puzzle=r3/4/4/3b+r")
		p.awaitText("#problem-text", "no puzzle")
		other := p.another(s.url)
		other.click("#open-puzzles")
		other.awaitText("#puzzle-results", "1 of 2")
	})
}

func (p tab) puzzleFEN() string { return withState[string](p, `state.game.start`) }

// solve plays the best moves by keyboard, until the point is plain.
func (p tab) solve() {
	p.t.Helper()
	for {
		answer := withState[string](p, `state.game.puzzle.answer`)
		if answer == "" {
			return
		}
		script[any](p, `document.querySelector(%s).focus(); true`, "#cell-"+answer)
		p.do(chromedp.KeyEvent(kb.Enter))
		p.awaitText("#notice", answer+" is right")
	}
}

func aWrongMoveThenTheSolution(p tab) {
	// Only b2 wins.
	p.follow("puzzle=r3/r2b/r2b/3b+r")
	p.awaitText("#status", "for Red")
	p.click("#cell-c4")
	p.awaitText("#notice", "touches your own")
	p.click("#cell-a1")
	p.await(".cell.lost")
	p.awaitText("#notice", "Try another. Blue answers c1")
	p.click("#play-out")
	p.awaitText("#notice", "trying out moves")
	p.expect("the way back", p.text("#back"), "Back to puzzle")
	p.click("#back")
	p.awaitText("#puzzle-results", "0 of 1")
	p.reload()
	p.await(".solving")
	p.solve()
	p.expect("status", p.text("#status"), "That is the solution")
	p.expect("its link", strings.HasSuffix(p.address(), "#game=cotanak&puzzle=r3/r2b/r2b/3b+r"), true)
}

func theNextIsMadeAhead(p tab) {
	p.until(`!calling()`)
	p.fault("puzzle-make", "hang")
	p.do(chromedp.KeyEvent("n"))
	p.awaitText("#status", "Find the one move")
	p.fault("", "")
	p.expect("the usual board", p.count(".cell"), 36)
	p.solve()
	p.expect("status", p.text("#status"), "Solved")
	p.awaitText("#puzzle-results", "1 of 2")
	p.click("#puzzle-game-towers")
	p.await(`.solving #table[data-game="towers"]`)
	kept := script[int](p, `moduleOf("library").then(({ keptGames }) => keptGames().length)`)
	p.expect("puzzles among the games", kept, 0)
}

func ownMistakesReturn(p tab) {
	const fen = "b3/b2r/b2r/3r b"
	p.follow("fen=" + fen + "&p1=level-1")
	p.click(".playable #cell-a1", "#table:has(#move-2) #resign")
	p.awaitText("#resign", "Really")
	p.click("#resign")
	p.awaitText("#notice", "Added")
	// There are gaps between the calls that stock up, so this waits for the one that matters.
	script[any](p, `window.asked = new Set(); faultOf = (name) => (asked.add(name), ""); true`)
	p.click("#open-puzzles")
	p.await(".solving")
	p.until(`asked.has("puzzle-missed") && !calling()`)
	p.click("#next-puzzle")
	p.awaitText("#puzzle-own", "you played a1")
	p.expect("its position", p.puzzleFEN(), fen)
	p.click("#open-puzzles")
	p.awaitText("#status", "resigned")

	// The way out leads to the game that was on the board, though an older one has more moves.
	p.follow("size=5&p2=level-4")
	p.awaitText("#players", "Level 4")
	p.click("#open-puzzles", ".solving #open-puzzles")
	p.awaitText("#players", "Level 4")
}
