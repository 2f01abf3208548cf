package web

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"example.com/foothold/internal/board/play"
	"example.com/foothold/position"
	"example.com/foothold/search"
	"example.com/foothold/search/solver"
)

func TestTheStaticSiteIsUnder3MBCompressed(t *testing.T) {
	newStaticSite(t)
	var packed strings.Builder
	files := os.DirFS(staticFolder)
	err := fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(files, path)
		zip := gzip.NewWriter(&packed)
		_, _ = zip.Write(content) // A strings.Builder never fails.
		_ = zip.Close()
		return err
	})
	if t.Log(packed.Len(), "bytes"); err != nil || packed.Len() >= 3_000_000 {
		t.Errorf("got %d bytes, %v", packed.Len(), err)
	}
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
	p := openTab(launch(t), t).at(newStaticSite(t, slowClock).url)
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
