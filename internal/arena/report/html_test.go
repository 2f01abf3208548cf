package report

import (
	"context"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/position"
)

func pageOf(t *testing.T, games []*pgn.Game) string {
	replays := &Replays{}
	for _, g := range games {
		replays.Add(g)
	}
	return written(t, func(w io.Writer) error { return summarise(t, Options{}, games...).WriteHTML(w, replays, PageOptions{}) })
}

func TestThePageNeedsNoOtherFileAndHoldsNamesAsText(t *testing.T) {
	page := pageOf(t, load(t, "class"))
	if found := regexp.MustCompile(`<img|<link|src="|href="[^#]|url\(|https?:`).FindString(page); found != "" {
		t.Errorf("the page has %q", found)
	}
	if n := strings.Count(page, "</script>"); n != 2 {
		t.Errorf("%d scripts end, want the page's own two", n)
	}
}

// browse opens a page in Chromium, and returns a way to run a script in it.
func browse(t *testing.T, page string) func(script string) string {
	if testing.Short() {
		t.Skip("the browser tests are slow")
	}
	browser, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("FOOTHOLD_TEST_REQUIRE_TOOLS") == "" {
		t.Skipf("chromium is needed to test the replays: %v", err)
	}
	path := filepath.Join(t.TempDir(), "results.html")
	if err := os.WriteFile(path, []byte(page), 0o666); err != nil {
		t.Fatal(err)
	}
	const patience = 2 * time.Minute
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(browser), chromedp.NoSandbox, chromedp.WSURLReadTimeout(patience))...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	if err := chromedp.Do(ctx, chromedp.Navigate((&url.URL{Scheme: "file", Path: path}).String())); err != nil {
		t.Fatal(err)
	}
	return func(script string) string {
		t.Helper()
		got, err := chromedp.Run(ctx, chromedp.Evaluate[string]("{ const $ = (css) => document.querySelector(css);"+script+"}"))
		if err != nil {
			t.Fatalf("%s: %v", script, err)
		}
		return got
	}
}

// boardsOf describes each position of a game as the page does for a screen reader.
func boardsOf(g *pgn.Game) string {
	describe := func(p position.Position) string {
		var sides []string
		for _, side := range []position.Side{position.Player1, position.Player2} {
			var cells []string
			for cell := range p.Pieces(side).Cells() {
				cells = append(cells, cell.String())
			}
			sides = append(sides, p.Game().Colour(side)+": "+strings.Join(cells, " "))
		}
		return strings.Join(sides, ". ") + "\n"
	}
	p, text := g.Start, describe(g.Start)
	for _, move := range g.Moves {
		p = p.Play(move)
		text += describe(p)
	}
	return text
}

func TestTheListFollowsTheChosenPlayerInABrowser(t *testing.T) {
	const long = "Department of Computer Engineering, evening section, team "
	first, second := long+"A", long+"B"
	commented := result(second, first, 4)
	commented.Moves = commented.Start.Moves()[:1]
	commented.Comments = []string{"+0.35/12 <b>"}
	run := browse(t, pageOf(t, []*pgn.Game{result(second, "c", 2), commented, result(first, "c", 6), doubleForfeit(first, second)}))
	const state = `; location.hash + " " + [...document.querySelectorAll("button.entry")].map((e) => e.lastChild.textContent).join(" ")`
	for _, step := range []struct{ script, want string }{
		{`$("button.entry").click()` + state, "#game-1 +2 +4 +6 forfeit"},
		{`[...document.querySelectorAll(".link")].find((b) => b.textContent.endsWith("A")).click()` + state, "#game-2 -4 +6 forfeit"},
		{`document.activeElement.id`, "games"},
		{`$("#comment").textContent`, commented.Moves[0].String() + " +0.35/12 <b>"},
		{`$("#sort").click()` + state, "#game-3 +6 -4 forfeit"},
		{`$("#sort").click(); $("#verdict").textContent`, "Game 4. Both sides forfeited (failed to start)."},
		{`$("#outcome").value = "drawn"; $("#outcome").onchange()` + state, "#games "},
		{`$("#outcome").value = ""; $("#outcome").onchange();
			"cut: " + [...document.querySelectorAll(".name, .link, .entry span, bdi")].filter((e) => e.scrollWidth > e.clientWidth + 1).length`, "cut: 0"},
	} {
		if got := run(step.script); got != step.want {
			t.Errorf("%s: got %q, want %q", step.script, got, step.want)
		}
	}
}

func TestAPageOfGamesOnlyComparesNoPlayers(t *testing.T) {
	s := summarise(t, Options{}, load(t, "class")...)
	page := written(t, func(w io.Writer) error {
		return s.WriteHTML(w, &Replays{}, PageOptions{Title: "Ada <Q>", Intro: "<p>Built</p>", GamesOnly: true})
	})
	if !strings.Contains(page, "<h1>Ada &lt;Q&gt;</h1>") || !strings.Contains(page, "<p>Built</p>") || strings.Contains(page, "Дмитрий") || strings.Contains(page, "<section") {
		t.Errorf("got %s", page)
	}
}

func TestThePageReplaysEveryGameInABrowser(t *testing.T) {
	games := append(load(t, "class"), load(t, "duel")[:2]...)
	run := browse(t, pageOf(t, games))
	for i, g := range games {
		got := run(fmt.Sprintf(`$("#list").children[%d].click(); $("#first").click();
			let seen = $("#name0").textContent + "\n" + $("#board").ariaLabel + "\n";
			for (const _ of $("#moves").children) {
				document.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight"}));
				seen += $("#board").ariaLabel + "\n";
			}
			seen`, i))
		if want := g.Players[0] + "\n" + boardsOf(g); got != want {
			t.Errorf("game %d: got\n%swant\n%s", i+1, got, want)
		}
	}
	for script, want := range map[string]string{
		`[...document.querySelectorAll(".link")].find((b) => b.textContent.includes("<img")).click()`:               "1–6 of 6",
		`$("#crosstable td[title^='Дмитрий'][title$='=1+1']").click()`:                                              "1–2 of 2",
		`$("#player").value = $("#opponent").value = ""; $("#outcome").value = "forfeit"; $("#outcome").onchange()`: "1–6 of 6",
	} {
		if got := run(script + `; $("#range").textContent`); got != want {
			t.Errorf("%s: the list shows %q, want %q", script, got, want)
		}
	}
}
