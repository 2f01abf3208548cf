package web

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"testing"

	"github.com/chromedp/chromedp"
)

// shared is the one browser of all the tests, since starting it costs more than most of them.
var shared struct {
	browser context.Context
	quit    func()
}

// launch starts Chromium if it is not running, or skips the test if there is none and none is required.
func launch(t testing.TB) context.Context {
	t.Helper()
	if testing.Short() {
		t.Skip("the browser tests are slow")
	}
	if shared.browser != nil {
		return shared.browser
	}
	path, err := exec.LookPath("chromium")
	if err != nil {
		path, err = exec.LookPath("chromium-browser")
	}
	if err != nil {
		if os.Getenv("FOOTHOLD_TEST_REQUIRE_TOOLS") != "" {
			t.Fatal("the browser tests are required, but there is no chromium on the PATH")
		}
		const notice = "skipping the browser tests: there is no chromium on the PATH"
		fmt.Fprintln(os.Stderr, notice)
		t.Skip(notice)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-smooth-scrolling", true), chromedp.Flag("force-prefers-reduced-motion", true), chromedp.Flag("accept-lang", "en"),
		// Unseen, Chromium's own toolbar and address bar would take more work than the page.
		chromedp.Flag("disable-features", "Translate,InitialWebUI,WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup"),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.WSURLReadTimeout(patience))
	if _, isTest := t.(*testing.T); isTest {
		options = append(options, chromedp.Flag("force-device-scale-factor", fmt.Sprint(coarse)))
	}
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	browser, quit := chromedp.NewContext(allocator)
	shared.browser, shared.quit = browser, func() { quit(); release() }
	if err := chromedp.Do(browser); err != nil {
		t.Fatal(err)
	}
	return browser
}

// tab is the page, open in Chromium. Each site has its own port, and so its own storage.
type tab struct {
	t            testing.TB
	browser, ctx context.Context
	close        func()
}

// openTab fails the test if the page's script throws, or breaks its content policy.
func openTab(browser context.Context, t testing.TB) tab {
	t.Helper()
	ctx, cancel := chromedp.NewContext(browser, chromedp.WithNewWindow(true))
	messages, heard := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(heard)
		for message, err := range messages {
			if err != nil {
				return
			}
			if message.IsException() || message.Source == "security" {
				t.Errorf("the page says: %v", message)
			}
		}
	}()
	p := tab{t, browser, ctx, func() { cancel(); <-heard }}
	t.Cleanup(p.close)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	p.inject(faults)
	return p
}

func (p tab) visit(url string, width, height int64, options ...chromedp.EmulateViewportOption) {
	p.t.Helper()
	p.do(chromedp.EmulateViewport(width, height, options...), chromedp.Navigate(url))
	p.await(".cell")
}

func run[T any](p tab, action chromedp.Action[T]) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		p.t.Fatal(err)
	}
	return result
}

func (p tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	run(p, chromedp.Steps(steps...))
}

// script evaluates an expression in which each %s is a quoted argument.
func script[T any](p tab, format string, arguments ...string) T {
	p.t.Helper()
	var quoted []any
	for _, argument := range arguments {
		quoted = append(quoted, strconv.Quote(argument))
	}
	return run(p, chromedp.Evaluate[T](fmt.Sprintf(format, quoted...), chromedp.EvalAwaitPromise))
}

func (p tab) count(selector string) int {
	p.t.Helper()
	return script[int](p, `document.querySelectorAll(%s).length`, selector)
}

// waitFor is a promise of an expression's first true value. It waits inside the page, which costs far less than asking again and again.
func waitFor(expression string) string {
	return `new Promise((done) => {
		const deadline = performance.now() + ` + fmt.Sprint(patience.Milliseconds()/2) + `;
		const look = () => {
			const value = ` + expression + `;
			if (value || performance.now() > deadline) done(value);
			else setTimeout(look, 10);
		};
		look();
	})`
}

func (p tab) until(format string, arguments ...string) bool {
	p.t.Helper()
	return script[bool](p, waitFor(format)+`.then(Boolean)`, arguments...)
}

func (p tab) await(selector string) {
	p.t.Helper()
	if !p.until(`document.querySelector(%s)`, selector) {
		p.t.Fatalf("gave up waiting for %s; the page says %q", selector, p.text("#status, #notice, #problem-text, #problem-detail"))
	}
}

const textOf = `[...document.querySelectorAll(%s)].map((e) => e.value || e.textContent).join("|")`

// text joins what the matching elements say.
func (p tab) text(selector string) string {
	p.t.Helper()
	return script[string](p, textOf, selector)
}

func (p tab) awaitText(selector, want string) {
	p.t.Helper()
	if !p.until(textOf+`.includes(%s)`, selector, want) {
		p.t.Fatalf("%s says %q, want %q", selector, p.text(selector), want)
	}
}

// cells names the cells that match a selector.
func (p tab) cells(selector string) string {
	p.t.Helper()
	return script[string](p, `[...document.querySelectorAll(%s)].map((e) => e.closest(".cell").id.slice(5)).sort().join(" ")`, selector)
}

// click uses the real pointer, so a control that is hidden or covered does not answer.
func (p tab) click(selectors ...string) {
	p.t.Helper()
	const mostMisses = 10
	for _, selector := range selectors {
		for misses := 0; ; misses++ {
			if misses == mostMisses {
				p.t.Fatalf("%s cannot be clicked", selector)
			}
			p.do(chromedp.MouseClickXY(p.aimAt(selector, selector)))
			if script[bool](p, `aim === ""`) {
				break
			}
		}
	}
}

func (p tab) centre(selector string) (x, y float64) {
	p.t.Helper()
	return p.aimAt(selector, "")
}

// aimAt finds an element's centre, and has testdata/faults.js drop each click that misses the aim, if there is one.
func (p tab) aimAt(selector, aim string) (x, y float64) {
	p.t.Helper()
	at := script[[2]float64](p, waitFor(`(() => {
		const element = document.querySelector(%s);
		if (!element?.checkVisibility()) return null;
		element.scrollIntoView({ block: "center" });
		const box = element.getBoundingClientRect();
		aim = %s;
		return [box.x + box.width / 2, box.y + box.height / 2];
	})()`)+`.then((at) => at || [-1, -1])`, selector, aim)
	if at[0] < 0 {
		p.t.Fatalf("gave up waiting to see %s; the page says %q", selector, p.text("#status, #notice, #problem-text, #problem-detail"))
	}
	return at[0], at[1]
}

func (p tab) set(selector, value string) {
	p.t.Helper()
	script[bool](p, `Object.assign(document.querySelector(%s), { value: %s }).dispatchEvent(new Event("change", { bubbles: true }))`, selector, value)
}

func (p tab) paste(text string) {
	p.t.Helper()
	p.click("#open-share")
	p.set("#pasted", text)
	p.click("#load")
	p.await("#share-dialog:not([open])")
}

// startGame starts a game against the computer, which is not to pause.
func (p tab) startGame(game, opponent string, side int) {
	p.t.Helper()
	p.click("#open-new")
	p.click("#game-" + game)
	p.click(fmt.Sprint("#side-", side))
	p.set("#choose-opponent", opponent)
	if p.count("#brisk:checked") == 0 {
		p.click("#brisk")
	}
	p.click("#start")
}

// awaitTurn waits until the person can move, or else the game is over.
func (p tab) awaitTurn() (canMove bool) {
	p.t.Helper()
	p.await(".playable .legal, .controls.over")
	return p.count(".controls.over") == 0
}

func (p tab) expect(what string, got, want any) {
	p.t.Helper()
	if got != want {
		p.t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
