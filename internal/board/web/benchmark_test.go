package web

import (
	"os"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// benchmarkURL is FOOTHOLD_URL, to measure a running foothold serve, or else a server of our own.
func benchmarkURL(b *testing.B) string {
	if url := os.Getenv("FOOTHOLD_URL"); url != "" {
		return url
	}
	return newSite(b, b.TempDir()).url
}

func reportSpread(b *testing.B, name string, milliseconds []float64) {
	slices.Sort(milliseconds)
	last := len(milliseconds) - 1
	b.ReportMetric(milliseconds[last/2], name+"-median-ms")
	b.ReportMetric(milliseconds[last*95/100], name+"-p95-ms")
	b.ReportMetric(milliseconds[last], name+"-worst-ms")
}

// timeNextClick times the next click twice. The browser's Event Timing says when its piece reached
// the screen, to 8 ms, and says nothing below 16 ms. The second time is to the end of the
// script, style and layout that show the server's answer.
const timeNextClick = `void (window.timed = new Promise((done) => {
	let piece = 16;
	const observer = new PerformanceObserver((list) => list.getEntriesByName("click").forEach((entry) => (piece = entry.duration)));
	observer.observe({ type: "event", durationThreshold: 16 });
	const plies = () => document.querySelectorAll("#moves button").length;
	const before = plies();
	addEventListener("click", (click) => {
		const drawnAtOnce = click.composedPath().some((node) => node.matches?.(".owned"));
		requestAnimationFrame(function look() {
			if (plies() === before) return requestAnimationFrame(look);
			setTimeout(() => {
				const answer = performance.now() - click.timeStamp;
				setTimeout(() => done([drawnAtOnce ? piece : answer, answer], observer.disconnect()), 300 + 3 * answer);
			});
		});
	}, { once: true });
}))`

// BenchmarkClick plays both sides of 8×8 Towers, the heaviest board to draw.
func BenchmarkClick(b *testing.B) {
	p := openTab(launch(b), b)
	p.visit(benchmarkURL(b), 1280, 760)
	var piece, answer []float64
	for b.Loop() {
		if len(piece) == 0 || !p.awaitTurn() {
			p.paste("r6g/8/8/8/8/8/8/g6r r")
		}
		// A person's pointer is on a cell before it clicks.
		x, y := p.centre(".playable .legal")
		p.do(chromedp.MouseEvent("mouseMoved", x, y), chromedp.Sleep(200*time.Millisecond))
		script[chromedp.Void](p, timeNextClick)
		p.click(".playable .legal")
		times := script[[2]float64](p, `window.timed`)
		piece, answer = append(piece, times[0]), append(answer, times[1])
	}
	reportSpread(b, "piece", piece)
	reportSpread(b, "answer", answer)
}

// playAlone clicks a legal cell whenever there is one, and notes each wait for the next turn.
const playAlone = `{
	window.waits = [];
	let since = 0;
	setInterval(() => {
		const cell = document.querySelector(".playable .legal");
		if (!cell) return;
		if (since) waits.push(performance.now() - since);
		since = performance.now();
		cell.click();
	}, 100);
}`

// BenchmarkThirtyPages has thirty pages play whole games at once, of both kinds, at full strength.
func BenchmarkThirtyPages(b *testing.B) {
	browser, url := launch(b), benchmarkURL(b)
	pages := make([]tab, 30)
	for i := range pages {
		pages[i] = openTab(browser, b)
		pages[i].visit(url, 400, 700)
	}
	var waits []float64
	for b.Loop() {
		for i, p := range pages {
			p.startGame([]string{"cotanak", "towers"}[i%2], "level-10", 0)
			p.await("#table:has(#moves p) .playable .legal")
			p.awaitText("#players", "Level 10")
		}
		for _, p := range pages {
			script[int](p, playAlone)
		}
		for _, p := range pages {
			for p.count(".controls.over") == 0 && p.count("#problem[hidden]") == 1 {
				time.Sleep(500 * time.Millisecond)
			}
			p.expect("problem", p.text("#problem-text"), "")
			p.awaitText("#notice", "Added to your statistics")
			waits = append(waits, script[[]float64](p, `waits`)...)
			p.do(chromedp.Reload())
		}
	}
	b.ReportMetric(float64(len(pages)), "games-finished")
	reportSpread(b, "wait", waits)
}

// timePuzzle is the milliseconds from a click on a button to the frame that shows another puzzle.
const timePuzzle = `new Promise((done) => {
	const [began, before] = [performance.now(), location.hash];
	document.getElementById(%s).click();
	requestAnimationFrame(function look() {
		if (location.hash === before) requestAnimationFrame(look);
		else done(performance.now() - began);
	});
})`

// BenchmarkNextPuzzle is on the static site, for a player who thinks for a second.
func BenchmarkNextPuzzle(b *testing.B) {
	for _, game := range []string{"cotanak", "towers"} {
		b.Run(game, func(b *testing.B) {
			p := openTab(launch(b), b)
			p.visit(newStaticSite(b).url+"#game="+game, 1280, 760)
			first := script[float64](p, timePuzzle, "open-puzzles")
			var next []float64
			for b.Loop() {
				// The right move raises the level, so that the harder puzzles are timed too.
				p.click("#cell-" + withState[string](p, `state.game.puzzle.answer`))
				p.do(chromedp.Sleep(time.Second))
				next = append(next, script[float64](p, timePuzzle, "next-puzzle"))
			}
			b.ReportMetric(first, "first-ms")
			reportSpread(b, "next", next)
		})
	}
}
