package search

import (
	"context"
	"math/rand/v2"
	"testing"

	"example.com/foothold/position"
	"example.com/foothold/search/book"
)

// playRed is Red's final margin in a game from the start of Towers.
func playRed(t *testing.T, green func(position.Position) position.Move) int {
	red, err := New(DefaultOptions())
	if err != nil {
		t.Fatal(err)
	}
	defer red.Close()
	p := position.New(position.Towers)
	for !p.Over() {
		if p.Turn() == position.Player2 {
			p = p.Play(green(p))
			continue
		}
		// A depth limit would turn the book off. These nodes are a small part of a second.
		p = p.Play(red.Search(context.Background(), p, Limits{Nodes: 200_000}, nil).Move)
	}
	return p.MarginOf(position.Player1)
}

func TestRedKeepsTheProvedMarginAndTakesMore(t *testing.T) {
	proved, _ := book.LookupTowers(position.New(position.Towers))
	green, err := New(DefaultOptions())
	if err != nil {
		t.Fatal(err)
	}
	defer green.Close()
	if margin := playRed(t, func(p position.Position) position.Move {
		return green.Search(context.Background(), p, Limits{Depth: 12}, nil).Move
	}); margin < proved.Margin {
		t.Errorf("against a deep search Red got %d of %d", margin, proved.Margin)
	}
	random := rand.New(rand.NewPCG(1, 1))
	if margin := playRed(t, func(p position.Position) position.Move {
		moves := p.Moves()
		return moves[random.IntN(len(moves))]
	}); margin < proved.Margin+20 {
		t.Errorf("against random moves Red got only %d", margin)
	}
}

func TestAHurriedSearchStillPlaysTheProof(t *testing.T) {
	e, err := New(DefaultOptions())
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()
	after, _ := position.New(position.Towers).PlayText("d5")
	for _, reply := range after.Moves() {
		p := after.Play(reply)
		if g, _ := book.LookupTowers(p); !g.Moves.Has(e.Search(context.Background(), p, Limits{Nodes: 1}, nil).Move) {
			t.Errorf("%v: the move is not one of the book's, %x", p, g.Moves)
		}
	}
}
