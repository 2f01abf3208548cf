package web

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/foothold/internal/analysis/review"
	"example.com/foothold/internal/board/play"
	"example.com/foothold/internal/dev/fastgo"
	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/position"
	"example.com/foothold/search"
	"example.com/foothold/search/solver"
)

// It weighs what the browser asks for, until a game of Towers has begun.
func TestTheFirstLoadIsUnder3MBCompressed(t *testing.T) {
	browser, host := launch(t), newHost(t)
	p := openTab(browser, t).at(host.serve(t).url)
	p.startGame("towers", "level-3", 1)
	p.awaitTurn()
	var packed strings.Builder
	for _, name := range host.requests() {
		content, _ := os.ReadFile(filepath.Join(staticFolder, name)) // A file that is not there weighs nothing.
		zip := gzip.NewWriter(&packed)
		_, _ = zip.Write(content) // A strings.Builder never fails.
		_ = zip.Close()
	}
	t.Log(packed.Len(), "bytes in", host.requests())
	p.expect("the engine is counted", slices.Contains(host.requests(), "engine.js"), true)
	p.expect("the book is fetched before it is needed", slices.Contains(host.requests(), "towers-book.js"), false)
	if packed.Len() >= 3_000_000 {
		t.Errorf("the first load is %d bytes", packed.Len())
	}
}

func TestTheSiteIsTheFastBuild(t *testing.T) {
	browser := launch(t)
	if err := fastgo.Fetch(); err != nil {
		t.Skip(err)
	}
	p := openTab(browser, t)
	p.inject(`{
		const { compile } = WebAssembly;
		WebAssembly.compile = (code) => (window.engineText = new TextDecoder().decode(code), compile(code));
	}`)
	p.at(newStaticSite(t).url)
	// Go writes its version and its settings into what it builds.
	for _, stamp := range []string{fastgo.Toolchain, "GOEXPERIMENT=simd"} {
		p.expect("the engine has "+stamp, script[bool](p, `engineText.includes(%s)`, stamp), true)
	}
}

func TestTheSiteWorksWhereverItIsKept(t *testing.T) {
	browser, host := launch(t), newHost(t)
	addresses := map[string]string{
		"behind signed addresses": host.serveSigned(t).url,
		"in a folder":             "file:///" + strings.TrimPrefix(filepath.ToSlash(staticFolder), "/") + "/index.html",
	}
	for name, address := range addresses {
		t.Run(name, func(t *testing.T) {
			p := openTab(browser, t).at(address)
			// Level 10 needs the book, and so every file.
			p.startGame("towers", "level-10", 1)
			p.awaitTurn()
			p.expect("Red's towers", p.count(".cell.owned.side-0"), 3)
			style := script[string](p, `getComputedStyle(document.querySelector(".unseen")).position`)
			p.expect("the style of what is unseen", style, "absolute")
		})
	}
}

func TestTheSiteReviewsTowersAsTheProgramDoesOrNotAtAll(t *testing.T) {
	const record = `[Variant "towers"] 1. e4 d4 2. c6 d1 *`
	browser, host := launch(t), newHost(t)
	p := openTab(browser, t).at(host.serve(t).url)
	p.paste(record)
	verdicts := func() []review.Verdict {
		return script[[]review.Verdict](p, `moduleOf("state").then(({ verdicts }) => verdicts())`)
	}
	const damaged = `document.currentScript.parcel = ["H4sIAAAAAAAAA0tMSgYA"];`
	missing := func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNotFound) }
	again := "#open-review"
	for _, instead := range []http.HandlerFunc{missing, scriptOf(""), scriptOf(damaged)} {
		host.replace("towers-book.js", instead)
		p.click(again)
		p.until(`!calling()`)
		p.awaitText("#problem-text", "The opening book of Towers could not be loaded")
		p.expect("verdicts without the book", len(verdicts()), 0)
		again = "#try-again"
	}
	host.replace("towers-book.js", nil)
	p.click(again)
	p.await("#review-body:not(:has(progress)) .mistakes button")
	if diff := cmp.Diff(programsVerdicts(t, record), verdicts()); diff != "" {
		t.Errorf("(-program +site):\n%s", diff)
	}
}

func programsVerdicts(t *testing.T, record string) (verdicts []review.Verdict) {
	engine, err := search.New(search.DefaultOptions())
	if err != nil {
		t.Fatal(err)
	}
	defer engine.Close()
	for game, err := range pgn.Read(strings.NewReader(record), "", pgn.Options{}) {
		if err != nil {
			t.Fatal(err)
		}
		reviewed, err := review.Reviewer{Engine: engine, Nodes: review.UsualNodes}.Game(t.Context(), game)
		if err != nil {
			t.Fatal(err)
		}
		for _, entry := range reviewed.Moves {
			verdicts = append(verdicts, entry.Verdict)
		}
	}
	return verdicts
}

func randomPosition(game position.Game, plies int, random *rand.Rand) position.Position {
	p := position.New(game)
	for ; plies > 0 || p.Placements().Count() < 2; plies-- {
		if p.Over() {
			return randomPosition(game, 4, random)
		}
		moves := p.Moves()
		p = p.Play(moves[random.IntN(len(moves))])
	}
	return p
}

// replyIn is the move that the page's engine makes.
func replyIn(p tab, at position.Position, player play.Player, seed uint64) position.Move {
	request, _ := json.Marshal(map[string]any{"seed": seed, "match": map[string]any{"game": at.Game(), "start": at.FEN(), "players": []play.Player{player, player}}})
	answer := callFromPage[struct {
		Match keptGame `json:"match"`
	}](p, "reply", string(request))
	move, err := at.ParseMove(answer.Match.Moves[0])
	if err != nil {
		p.t.Fatal(err)
	}
	return move
}

func TestWebAssemblyPlaysAsTheProgramDoes(t *testing.T) {
	// No search is then cut short by a busy machine.
	const slowClock = `{ const now = performance.now.bind(performance); performance.now = () => now() / 1000; }`
	p := openTab(launch(t), t)
	p.inject(`window.Worker = class extends Worker {
		constructor(address) {
			super(URL.createObjectURL(new Blob(["` + slowClock + ` importScripts('" + address + "')"])));
		}
	};`)
	p.at(newStaticSite(t).url)
	random := rand.New(rand.NewPCG(1, 2))
	for level := search.MinLevel; level < search.MaxLevel; level++ {
		for _, game := range position.Games() {
			for _, plies := range []int{0, 5, 12, 21} {
				at, options := randomPosition(game, plies, random), search.DefaultOptions()
				options.Level, options.Seed = level, 1+random.Uint64N(1e9)
				engine, err := search.New(options)
				if err != nil {
					t.Fatal(err)
				}
				want := engine.Search(t.Context(), at, search.Limits{MoveTime: patience}, nil).Move
				engine.Close()
				p.expect(fmt.Sprintf("level %d, seed %d, in %v", level, options.Seed, at), replyIn(p, at, play.AtLevel(level), options.Seed), want)
			}
		}
	}

	engine, err := search.New(search.DefaultOptions())
	if err != nil {
		t.Fatal(err)
	}
	defer engine.Close()
	// The book thins out over these plies, and proofs take longest.
	for plies := 11; plies <= 20; plies++ {
		at := randomPosition(position.Cotanak, plies, random)
		move := replyIn(p, at, play.Adviser, 0)
		best := engine.Solve(t.Context(), at, solver.Request{}).Lower
		p.expect(fmt.Sprintf("level 10's margin with %v in %v", move, at), engine.Solve(t.Context(), at, solver.Request{Moves: move.Bit(), Guess: best}).Lower, best)
	}
}
