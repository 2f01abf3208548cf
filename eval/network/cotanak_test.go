package network

import (
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"example.com/foothold/eval"
	"example.com/foothold/position"
)

func neighbours(cell position.Move, among bitboard) int {
	return (cell.Bit().Touching() & among).Count()
}

// plainSteps is the placements that the mover needs to reach each empty cell, without a capture.
func plainSteps(p position.Position) map[position.Move]int {
	steps := map[position.Move]int{}
	for step := 1; p.Placements() != 0; step++ {
		for cell := range p.Placements().Cells() {
			steps[cell] = step
		}
		p = p.WithPieces(p.Own()|p.Placements(), p.Enemy())
	}
	return steps
}

// plainReach lets the mover try every empty cell, again and again, for all the captures that it allows.
func plainReach(p position.Position) bitboard {
	held := p.Own()
	for range p.Board().Count() {
		for cell := range p.Empty().Cells() {
			if neighbours(cell, held) >= 1 {
				held |= cell.Bit()
			}
			for victim := range (cell.Bit().Touching() & p.Enemy()).Cells() {
				if neighbours(cell, held) >= 2 && neighbours(victim, p.Enemy()&^held) <= 1 {
					held |= victim.Bit()
				}
			}
		}
	}
	return held
}

// plainClaims follows the table of claims, for the mover.
func plainClaims(p position.Position) (claims States) {
	ours, theirs := plainSteps(p), plainSteps(p.Swap())
	var weak, capturing bitboard
	for cell := range p.Board().Cells() {
		if p.Enemy().Has(cell) && neighbours(cell, p.Enemy()) <= 1 {
			weak |= cell.Bit()
		}
		if p.Placements().Has(cell) && p.Captured(cell) != 0 {
			capturing |= cell.Bit()
		}
	}
	reach := plainReach(p)
	for cell := range reach.Cells() {
		behind := ours[cell] - theirs[cell]
		walks, races := ours[cell] > 0, theirs[cell] > 0
		capturable := weak.Has(cell) && neighbours(cell, capturing) > 0
		leans := p.Enemy().Has(cell) && neighbours(cell, weak&reach) > 0 && neighbours(cell, p.Enemy()&^weak) <= 1
		switch {
		case p.Own().Has(cell):
			claims[cell] = 7
		case capturing.Has(cell):
			claims[cell] = 4
		case walks && neighbours(cell, p.Own()) >= 2, capturable && neighbours(cell, p.Enemy()) == 0:
			claims[cell] = 6
		case ours[cell] == 1, capturable:
			claims[cell] = 5
		case walks && (!races || behind < 0), weak.Has(cell) && neighbours(cell, p.Placements()) > 0:
			claims[cell] = 4
		case walks && behind <= 1, weak.Has(cell):
			claims[cell] = 3
		case walks && behind == 2, leans:
			claims[cell] = 2
		default:
			claims[cell] = 1
		}
	}
	return claims
}

func TestCotanaksStatesAreAsDescribed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := anyBoard(t, position.Cotanak)
		var states States
		own, enemy := states.Read(p)
		if wantOwn, wantEnemy := p.BothPlacements(); own != wantOwn || enemy != wantEnemy {
			t.Fatalf("%v: wrong placements", p)
		}
		ours, theirs := plainClaims(p), plainClaims(p.Swap())
		for cell, state := range states {
			if want := ours[cell] + 8*theirs[cell]; state != want {
				t.Fatalf("%v: %v is in state %02o, want %02o", p, position.Move(cell), state, want)
			}
		}
	})
}

func TestEveryGameOfCotanakEndsWithinItsOutlines(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var finish func(p position.Position) int
	finish = func(p position.Position) int {
		if p.Over() {
			return eval.Cell * p.Margin()
		}
		score := -finish(p.Play(p.Placements().Random(random)))
		if _, _, outline := new(States).Survey(p); score < outline.Least || score > outline.Most {
			t.Fatalf("%v ended at %d, outside %+v", p, score, outline)
		}
		return score
	}
	for game := range 1000 {
		p, _ := position.Start(position.Cotanak, position.MinSize+game%5)
		finish(p)
	}
}
