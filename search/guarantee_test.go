package search

import (
	"context"
	"math/rand/v2"
	"testing"

	"example.com/foothold/eval"
	"example.com/foothold/position"
	"example.com/foothold/search/book"
)

// playBest is the final margin of a side that best plays, in a game from the start of Towers.
func playBest(t *testing.T, side position.Side, opponent func(position.Position) position.Move) int {
	best, err := New(DefaultOptions())
	if err != nil {
		t.Fatal(err)
	}
	defer best.Close()
	p := position.New(position.Towers)
	for !p.Over() {
		if p.Turn() != side {
			p = p.Play(opponent(p))
			continue
		}
		// A depth limit would turn the book off. These nodes are a small part of a second.
		p = p.Play(best.Search(context.Background(), p, Limits{Nodes: 200_000}, nil).Move)
	}
	return p.MarginOf(side)
}

func TestEachSideKeepsTheProvedMarginAndTakesMore(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes some seconds")
	}
	opponent, err := New(DefaultOptions())
	if err != nil {
		t.Fatal(err)
	}
	defer opponent.Close()
	random := rand.New(rand.NewPCG(1, 1))
	for i, proved := range []int{position.Player1: 9, position.Player2: -9} {
		side := position.Side(i)
		if margin := playBest(t, side, func(p position.Position) position.Move {
			return opponent.Search(context.Background(), p, Limits{Depth: 12}, nil).Move
		}); margin < proved {
			t.Errorf("against a deep search it got %d of %d", margin, proved)
		}
		if margin := playBest(t, side, func(p position.Position) position.Move {
			moves := p.Moves()
			return moves[random.IntN(len(moves))]
		}); margin < proved+20 {
			t.Errorf("against random moves it got only %d, and %d is proved", margin, proved)
		}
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

func TestTheProofIsSoughtWhereTheScoreIsFarTooLow(t *testing.T) {
	// Red is sure of the margin here, past the book's end.
	p, err := position.ParseFEN(position.Towers, "r1g4g/1r2g3/1r3gr1/3rgr2/1gg4g/2gr4/3r1r2/g6r r")
	if err != nil {
		t.Fatal(err)
	}
	e, err := New(DefaultOptions())
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()
	s := bestSearch{Engine: e, budget: newBudget(context.Background(), p, Limits{Nodes: 200_000}, 0), root: p, moves: rootMoves(p, 0)}
	defer s.close()
	s.readGuarantee()
	s.keepGuarantee(guaranteeDepth)
	if g := s.guarantee; g.Holds || !g.Moves.Has(s.moves[0].move) {
		t.Errorf("with a score of 0, %v comes first, and the guarantee is %+v", s.moves[0].move, g)
	}
}

func TestAVainHopeLeavesMostNodesToTheSearch(t *testing.T) {
	const limit = 50_000
	p, err := position.ParseFEN(position.Towers, "r6g/8/8/3r4/8/8/8/g6g r")
	if err != nil {
		t.Fatal(err)
	}
	e, err := New(DefaultOptions())
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()
	s := bestSearch{Engine: e, budget: newBudget(context.Background(), p, Limits{Nodes: limit}, 0), root: p, moves: rootMoves(p, 0)}
	defer s.close()
	s.readGuarantee()
	s.moves[0].score = eval.Cell * s.guarantee.Margin
	s.keepGuarantee(guaranteeDepth)
	s.keepGuarantee(guaranteeDepth + 1)
	if spent := s.nodes.Load(); spent < limit/10 || spent > limit/3 {
		t.Errorf("the solver took %d of %d nodes", spent, limit)
	}
}
