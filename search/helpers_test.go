package search

import (
	"context"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"example.com/foothold/eval"
	"example.com/foothold/internal/format/epd"
	"example.com/foothold/position"
)

// failer is a testing.T or a rapid.T.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
	Cleanup(func())
}

func newEngine(t failer, adjust func(*Options)) *Engine {
	t.Helper()
	options := DefaultOptions()
	options.Hash, options.Seed = 1, 1
	if adjust != nil {
		adjust(&options)
	}
	engine, err := New(options)
	if err != nil {
		t.Fatalf("%v", err)
	}
	t.Cleanup(engine.Close)
	return engine
}

// think searches, and checks what holds for every result.
func think(t failer, e *Engine, p position.Position, limits Limits) Result {
	t.Helper()
	return thinkWithin(context.Background(), t, e, p, limits)
}

func thinkWithin(ctx context.Context, t failer, e *Engine, p position.Position, limits Limits) Result {
	t.Helper()
	var last Result
	result := e.Search(ctx, p, limits, func(r Result) {
		last = r
		for _, line := range r.Lines {
			checkLine(t, p, line)
		}
	})
	if len(result.Lines) == 0 || result.Lines[0].Moves[0] != result.Move || last.Move != result.Move {
		t.Fatalf("%v: the result %+v disagrees with its lines or with the last progress %+v", p, result, last)
	}
	return result
}

func checkLine(t failer, p position.Position, line Line) {
	t.Helper()
	if len(line.Moves) == 0 || max(line.Score, -line.Score) > 10064 {
		t.Fatalf("%v: senseless line %+v", p, line)
	}
	for _, move := range line.Moves {
		if err := p.Check(move); err != nil {
			t.Fatalf("line %v: %v", line.Moves, err)
		}
		p = p.Play(move)
	}
}

// playOut plays at random until so many cells are empty, stopping short of the game's end.
func playOut(p position.Position, empty int, seed uint64) position.Position {
	random := rand.New(rand.NewPCG(seed, 0))
	for p.Empty().Count() > empty {
		moves := p.Moves()
		next := p.Play(moves[random.IntN(len(moves))])
		if next.Over() {
			break
		}
		p = next
	}
	return p
}

// unfinished draws a position of either game and any size, with at most so many empty cells.
func unfinished(t *rapid.T, mostEmpty int) position.Position {
	p, err := position.Start(rapid.SampledFrom(position.Games()).Draw(t, "game"), rapid.IntRange(4, 8).Draw(t, "size"))
	if err != nil {
		t.Fatal(err)
	}
	return playOut(p, mostEmpty-rapid.IntRange(0, mostEmpty-1).Draw(t, "filled"), rapid.Uint64().Draw(t, "seed"))
}

// minimax is the definition that the searches are held to.
func minimax(p position.Position, depth int, leaf, finished func(position.Position) int) int {
	if depth == 0 {
		return leaf(p)
	}
	if p.Over() {
		return finished(p)
	}
	best := -infinity
	for _, move := range p.Moves() {
		best = max(best, -minimax(p.Play(move), depth-1, leaf, finished))
	}
	return best
}

func finalScore(p position.Position) int { return eval.Cell * p.Margin() }

func vectors(t *testing.T, game position.Game, kind string) []epd.Entry {
	t.Helper()
	entries, err := epd.ReadFile("../testdata/vectors/"+game.String()+"-"+kind+".epd", &game)
	if err != nil {
		t.Fatal(err)
	}
	return entries
}
