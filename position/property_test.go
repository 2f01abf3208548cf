package position_test

import (
	"flag"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/foothold/position"
)

// TestMain makes the random boards repeat. -rapid.seed and -rapid.checks still choose others.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "1000"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// drawBoard is any board, sparse or crowded, whether or not a game could reach it.
func drawBoard(t *rapid.T) (plain, position.Position) {
	game := rapid.SampledFrom(position.Games()).Draw(t, "game")
	b := plain{towers: game == position.Towers, size: rapid.IntRange(4, 8).Draw(t, "size"), mover: 'r', enemy: 'b'}
	if b.towers {
		b.enemy = 'g'
	}
	mix := rapid.SampledFrom([]string{"........ab", "..ab", "aabb.", "aaaabbbb.", "..aaaaab", "..a"}).Draw(t, "mix")
	cells := rapid.SliceOfN(rapid.SampledFrom([]byte(mix)), b.size*b.size, b.size*b.size).Draw(t, "cells")
	b.cells = strings.NewReplacer("a", "r", "b", string(b.enemy)).Replace(string(cells))
	if rapid.Bool().Draw(t, "second player moves") {
		b = b.passed()
	}
	p, err := position.ParseFEN(game, b.fen())
	if err != nil {
		t.Fatal(err)
	}
	return b, p
}

func cellOf(b plain, cell int) position.Move { return position.Cell(cell%b.size, b.size-1-cell/b.size) }

func TestMovesAgreeWithThePlainRules(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b, p := drawBoard(t)
		children := b.children()
		if got, want := position.JoinMoves(p.Moves()), strings.Join(slices.Sorted(maps.Keys(children)), " "); got != want {
			t.Fatalf("%v has the moves %q, want %q", p, got, want)
		}
		if p.Result().String() != b.result() || p.Over() != (len(children) == 0) {
			t.Fatalf("%v has the result %v, want %s", p, p.Result(), b.result())
		}
		for move := range position.NoMove + 1 {
			child, legal := children[move.String()]
			if p.IsLegal(move) != legal || (p.Check(move) == nil) != legal {
				t.Fatalf("in %v, %v should be legal: %v", p, move, legal)
			}
			if legal && p.Play(move).FEN() != child.fen() {
				t.Fatalf("%v after %v is %v, want %s", p, move, p.Play(move), child.fen())
			}
		}
	})
}

func TestInfluenceAgreesWithThePlainRules(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b, p := drawBoard(t)
		own, enemy := p.Influence()
		total := 0
		for i := range b.cells {
			if b.cells[i] != '.' {
				continue
			}
			cell, wantOwn, wantEnemy := cellOf(b, i), b.influence(i, b.mover), b.influence(i, b.enemy)
			if own.At(cell) != wantOwn || enemy.At(cell) != wantEnemy || own.Greater(enemy).Has(cell) != (wantOwn > wantEnemy) {
				t.Fatalf("in %v, %v has %d/%d, want %d/%d", p, cell, own.At(cell), enemy.At(cell), wantOwn, wantEnemy)
			}
			var sources position.Bitboard
			for _, source := range b.sources(i) {
				sources |= cellOf(b, source).Bit()
			}
			if p.Sources(cell) != sources {
				t.Fatalf("in %v, %v has the sources %#x, want %#x", p, cell, p.Sources(cell), sources)
			}
			total += wantOwn + wantEnemy
		}
		if got := own.Total() + enemy.Total(); got != total {
			t.Fatalf("%v has %d of influence in all, want %d", p, got, total)
		}
	})
}

// Perft counts its last two plies in bulk, so depth 2 has rules of its own.
func TestPerftAgreesWithThePlainRules(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		b, p := drawBoard(rt)
		depth := 2
		if p.Empty().Count() <= 5 {
			depth = rapid.IntRange(0, 7).Draw(rt, "depth")
		}
		if got, err := p.Perft(t.Context(), depth); err != nil || got != b.perft(depth) {
			rt.Fatalf("%v at depth %d counts %d, %v; want %d", p, depth, got, err, b.perft(depth))
		}
	})
}
