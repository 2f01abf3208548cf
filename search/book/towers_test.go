package book

import (
	"bytes"
	"context"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/foothold/position"
	"example.com/foothold/search/certificate"
	"example.com/foothold/search/solver"
)

// leaveTheBook plays the book's moves against random ones, up to the first position that it has no move for.
func leaveTheBook(t *testing.T, random *rand.Rand, f towersFile, side position.Side) (position.Position, Guarantee) {
	for p := position.New(position.Towers); ; {
		moves := p.Moves()
		if p.Turn() == side {
			g, ok := f.lookup(p)
			if !ok || !g.Holds || g.Moves&^p.Placements() != 0 {
				t.Fatalf("%v: got %+v, %v", p, g, ok)
			}
			if g.Moves == 0 {
				return p, g
			}
			moves = []position.Move{g.Moves.First()}
		}
		p = p.Play(moves[random.IntN(len(moves))])
	}
}

func TestWhereTheTowersBookEndsTheSolverTakesOver(t *testing.T) {
	random, s := rand.New(rand.NewPCG(1, 2)), newSolver(t)
	if g, _ := LookupTowers(position.New(position.Towers)); g.Margin != 9 || g.Moves.Count() != 2 || len(builtInTowers) >= 2<<20 {
		t.Fatalf("the start has %+v, in %d bytes", g, len(builtInTowers))
	}
	for side, margin := range []int{position.Player1: 9, position.Player2: -9} {
		for range 30 {
			p, _ := leaveTheBook(t, random, towersFile(builtInTowers), position.Side(side))
			s.Clear()
			// A second is about two million nodes.
			if got := s.Solve(context.Background(), p, solver.Request{AtLeast: &margin, MaxNodes: 1_500_000}); got.Lower < margin {
				t.Errorf("%v: got %+v, want %d", p, got, margin)
			}
		}
	}
}

func TestATowersBookIsMadeFromCertificates(t *testing.T) {
	start, s := position.New(position.Towers), newSolver(t)
	var maker TowersMaker
	var proof bytes.Buffer
	if err := s.Certify(context.Background(), &proof, certificate.Claim{Position: start, Side: position.Player1, Margin: -12}); err != nil {
		t.Fatal(err)
	}
	if err := maker.Add(strings.NewReader(strings.Replace(proof.String(), "red -12", "red 12", 1))); err == nil {
		t.Error("a false claim is accepted")
	}
	if err := maker.Add(&proof); err != nil {
		t.Fatal(err)
	}
	file, halves := maker.Book()
	made := towersFile(file)
	if _, steps := made.section(position.Player1); halves != [2]TowersHalf{{-12, steps.count(), easySteps}, {0, 0, easySteps}} {
		t.Errorf("it reports %+v for %d steps", halves, steps.count())
	}
	if p, g := leaveTheBook(t, rand.New(rand.NewPCG(1, 1)), made, position.Player1); g.Margin != -12 || p == start {
		t.Errorf("the book ends at %v, with %+v", p, g)
	}
	if g, ok := made.lookup(start.Play(start.Moves()[0])); ok {
		t.Errorf("Green has %+v", g)
	}
	if g, ok := LookupTowers(position.New(position.Cotanak)); ok {
		t.Errorf("Çotanak has %+v", g)
	}
}

func TestTheHarderProofGetsMoreOfTheBook(t *testing.T) {
	side := func(margin int, sizes ...float32) provedSide {
		proved := provedSide{claimed: true, margin: margin}
		for i, size := range sizes {
			proved.steps = append(proved.steps, hardStep{certificate.Step{Prover: 1 << i}, size})
		}
		return proved
	}
	maker := TowersMaker{[2]provedSide{side(9, 500, 9000, 600), side(-10, 700, 8000, 7000, 6000)}}
	file, halves := maker.book(4)
	margin, green := towersFile(file).section(position.Player2)
	if halves != [2]TowersHalf{{9, 1, 700}, {-10, 3, 700}} || margin != -10 || green.count() != 3 || green.at(0).Prover != 2 {
		t.Errorf("got %+v, and Green has %d in %x", halves, margin, green)
	}
}
