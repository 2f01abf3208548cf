package web

import (
	_ "embed"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/foothold/internal/analysis/review"
	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/position"
)

var (
	walkSeed  = flag.Uint64("walk.seed", 1, "the random walk's seed")
	walkSteps = flag.Int("walk.steps", 240, "the random walk's length")
)

//go:embed testdata/walk.js
var walker string

// keptGame is a game as the page holds it.
type keptGame struct {
	ID       string     `json:"id"`
	Game     string     `json:"game"`
	Start    string     `json:"start"`
	Moves    []string   `json:"moves"`
	Branches [][]string `json:"branches"`
	Players  []string   `json:"players"`
	Over     bool       `json:"over"`
	Puzzle   any        `json:"puzzle"`
	Source   struct {
		Moves []string `json:"moves"`
	} `json:"source"`
}

func (g keptGame) lines() [][]string { return append([][]string{g.Moves}, g.Branches...) }

func (g keptGame) has(line []string) bool {
	return slices.ContainsFunc(g.lines(), func(own []string) bool { return len(own) >= len(line) && slices.Equal(own[:len(line)], line) })
}

// view is what one tab shows.
type view struct {
	Game  keptGame `json:"game"`
	Shown []string `json:"shown"`
	// Red is its cells as they are drawn. It is empty while a click or a try is drawn too.
	Red string `json:"red"`
	// Resigning is "possible", "missing" or, if the person has nothing to give up now, empty.
	Resigning      string `json:"resigning"`
	PausedInPasses string `json:"pausedInPasses"`
	// Verdicts are those of the review, if it is on show.
	Verdicts []*review.Verdict `json:"verdicts"`
	// These are empty unless they are on offer.
	Link      string `json:"link"`
	LinkLabel string `json:"linkLabel"`
	PGN       string `json:"pgn"`
}

// withState evaluates an expression that may use the exports of the page's state.js.
func withState[T any](p tab, expression string) T {
	p.t.Helper()
	const exports = `{ state, shownMoves, hasGame, personToMove, verdicts }`
	return script[T](p, `moduleOf("state").then((`+exports+`) => `+expression+`)`)
}

func (p tab) view() view {
	p.t.Helper()
	return withState[view](p, `({ game: state.game, shown: shownMoves(), red: state.clicked || state.retry?.move ? "" :
		[...document.querySelectorAll(".owned.side-0")].map((cell) => cell.id.slice(5)).sort().join(" "),
		resigning: hasGame() && personToMove() && state.game.moves.length > 1
			? (document.querySelector('#resign[aria-disabled="false"]')?.checkVisibility() ? "possible" : "missing") : "",
		pausedInPasses: sessionStorage.pausedInPasses, verdicts: state.reviewing ? verdicts() : [],
		...(state.dialog === "share-dialog" && { link: link.value, linkLabel: link.labels[0].textContent, pgn: pgn.value }) })`)
}

// walk remembers every line that any tab has shown, and every game that was seen to end.
type walk struct {
	t        *testing.T
	tabs     [2]tab
	lines    map[string]map[string]bool
	finished map[string]bool
	steps    []string
}

func (w *walk) fail(format string, arguments ...any) {
	w.t.Helper()
	w.t.Fatalf(format+"\nafter %v", append(arguments, w.steps)...)
}

// observe holds the board to the rules, and to the game's tree.
func (w *walk) observe(p tab) {
	v := p.view()
	if v.Game.ID == "" {
		return
	}
	game, _ := position.ParseGame(v.Game.Game)
	start, _ := position.ParseFEN(game, v.Game.Start)
	at, err := start.PlayText(onBoard(v.Shown)...)
	if err != nil || !v.Game.has(v.Shown) || v.Red != "" && v.Red != names(at.Pieces(position.Player1)) {
		w.fail("the board is not a position of its game (%v): %+v", err, v)
	}
	if v.Game.Puzzle != nil {
		return // It is neither kept nor resigned, and its link is to its start.
	}
	if v.Resigning == "missing" || v.PausedInPasses != "" {
		w.fail("the player cannot resign, or waits through passes: %+v", v)
	}
	w.observeCopies(v)
	w.observeReview(v)
	if w.lines[v.Game.ID] == nil {
		w.lines[v.Game.ID] = map[string]bool{}
	}
	for _, line := range v.Game.lines() {
		w.lines[v.Game.ID][strings.Join(line, " ")] = true
	}
	if v.Game.Over && slices.Contains(v.Game.Players, "human") && v.Game.Players[0] != v.Game.Players[1] {
		w.finished[v.Game.ID] = true
	}
}

func onBoard(line []string) []string {
	return slices.DeleteFunc(slices.Clone(line), func(move string) bool { return move == "resign" })
}

// observeCopies holds the link and the PGN to the real game, unless they say that they are a side line.
func (w *walk) observeCopies(v view) {
	if v.Link == "" {
		return
	}
	_, fragment, _ := strings.Cut(v.Link, "#")
	keys, _ := url.ParseQuery(fragment)
	linked := strings.FieldsFunc(keys.Get("moves"), func(r rune) bool { return r == ',' })
	isReal := slices.Equal(linked, v.Game.Moves) || slices.Equal(linked, v.Game.Source.Moves)
	if !isReal || (keptGame{Moves: linked}).has(v.Shown) == strings.Contains(v.LinkLabel, "side line") {
		w.fail("the link is not what it says: %+v", v)
	}
	for r, err := range pgn.Read(strings.NewReader(v.PGN), "", pgn.Options{}) {
		if err != nil {
			w.fail("%v in %+v", err, v)
		}
		isLinked := position.JoinMoves(r.Moves) == strings.Join(onBoard(linked), " ")
		if !isLinked && r.Tag("Event") != "Side line" {
			w.fail("the record is not the real game: %+v", v)
		}
	}
}

// observeReview holds the verdicts to the last moves of the real game, and each loss to the step between two scores.
func (w *walk) observeReview(v view) {
	moves := onBoard(v.Game.Moves)
	for ply, verdict := range v.Verdicts {
		if verdict != nil && (len(v.Verdicts) != len(moves) || verdict.Move.String() != moves[ply]) {
			w.fail("the review is of another game: %+v", v)
		}
		if ply == 0 || v.Verdicts[ply-1] == nil {
			continue
		}
		if verdict == nil || !verdict.Opening && verdict.BestScore != -v.Verdicts[ply-1].Score {
			w.fail("the review is broken at ply %d: %+v", ply, v)
		}
	}
}

// pressRemote sends a presenter's Page Down, if the Lab is in sight and has its search.
func (w *walk) pressRemote(p tab) {
	const ready = `!calling() && !document.querySelector("dialog[open]")
		&& Boolean(document.querySelector('.lab-open #lab-search[aria-busy="false"]'))`
	if !script[bool](p, ready) {
		return
	}
	w.steps = append(w.steps, "(Page Down)")
	p.do(chromedp.KeyEvent(kb.PageDown))
	if script[bool](p, ready) && !p.inSight("#lab-sentence") {
		w.fail("the Lab's sentence is off screen")
	}
}

// settle ends the faults. Try again alone must then bring each tab to rest, with nothing lost and each game counted once.
func (w *walk) settle() {
	for _, p := range w.tabs {
		script[bool](p, `delete sessionStorage.faulty`)
	}
	for _, p := range w.tabs {
		await(w.t, "the tab is at rest", func() bool {
			return withState[bool](p, `{
				if ([...state.problems.values()].some(({ retry, error }) => retry && (error || hanging.size > 0))) document.getElementById("try-again").click();
				const computing = document.getElementById("status").textContent.includes("thinking");
				return hasGame() && !computing && !state.busy && !state.clicked && !state.newer && state.unsaved.length === 0
					&& ![...state.problems.values()].some(({ retry }) => retry);
			}`)
		})
		w.observe(p)
	}
	await(w.t, "the browser keeps every line", func() bool {
		kept := script[map[string]keptGame](w.tabs[0], `moduleOf("library").then(({ keptGames }) => Object.fromEntries(keptGames().map((g) => [g.id, g])))`)
		for id, lines := range w.lines {
			for line := range lines {
				if line != "" && !kept[id].has(strings.Fields(line)) {
					return false
				}
			}
		}
		return true
	})
	counted := map[string]int{}
	for _, r := range w.tabs[1].counted() {
		counted[r.Tag("GameId")]++
	}
	for id := range w.finished {
		if counted[id] != 1 {
			w.fail("game %s is counted %d times", id, counted[id])
		}
	}
}

func TestRandomWalk(t *testing.T) {
	onBothTransports(t, func(p tab, s site) {
		random := rand.New(rand.NewPCG(*walkSeed, 0))
		p.click("#open-new", "#size-4", "#start")
		p.await(".board:not(:has(#cell-e5))")
		w := &walk{t: p.t.(*testing.T), tabs: [2]tab{p, p.another(s.url)}, lines: map[string]map[string]bool{}, finished: map[string]bool{}}
		for _, each := range w.tabs {
			each.inject(walker)
			script[int](each, fmt.Sprint(`sessionStorage.seed = `, 1+random.IntN(1e9)))
			each.reload()
		}
		for step := range *walkSteps {
			if step%60 == 0 {
				w.settle()
				for _, each := range w.tabs {
					script[int](each, `sessionStorage.faulty = 1`)
				}
			}
			// A person stays in one tab for a while.
			if random.IntN(8) == 0 {
				w.tabs[0], w.tabs[1] = w.tabs[1], w.tabs[0]
				w.steps = append(w.steps, "(other tab)")
			}
			p := w.tabs[0]
			if random.IntN(40) == 0 {
				p.reload()
				w.steps = append(w.steps, "(reload)")
			}
			// It usually waits for the answer, but not always.
			if random.IntN(6) > 0 {
				p.until(`!calling()`)
			}
			w.observe(p)
			w.pressRemote(p)
			w.steps = append(w.steps, script[string](p, fmt.Sprintf(`act(%d, %d)`, random.IntN(1e6), random.IntN(1e6))))
			w.observe(p)
		}
		w.settle()
		p.t.Logf("%d games, of which %d were counted", len(w.lines), len(w.finished))
	})
}
