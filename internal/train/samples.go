package train

import (
	"math/bits"
	"math/rand/v2"

	"example.com/foothold/eval"
	"example.com/foothold/internal/wedge"
	"example.com/foothold/position"
)

// sample is a position and what the network should say of it.
type sample struct {
	own, enemy position.Bitboard
	// margin is the mover's at the end, in cells.
	margin float32
	best   position.Move
	exact  bool
	layout Layout
}

// heldOutEvery is how many games there are to each that is never fitted.
const heldOutEvery = 32

// split makes samples of games. Whole games are held out, since one game's positions give each other away.
func split(games []Game, hindsight float32) (fitted, heldOut []sample) {
	for _, game := range games {
		if game.ID.Number%heldOutEvery == 0 {
			heldOut = game.appendSamples(heldOut, hindsight)
		} else {
			fitted = game.appendSamples(fitted, hindsight)
		}
	}
	return fitted, heldOut
}

func (g Game) appendSamples(samples []sample, hindsight float32) []sample {
	margins := g.margins(hindsight)
	p := g.Layout.start()
	for i, ply := range g.Plies {
		if ply.Best != position.NoMove {
			samples = append(samples, sample{p.Own(), p.Enemy(), margins[i], ply.Best, ply.Exact, g.Layout})
		}
		p = p.Play(ply.Played)
	}
	return samples
}

// margins blends each searched label with what happened next, as long as the
// best move was played. That carries the solver's truth back toward the opening.
func (g Game) margins(hindsight float32) []float32 {
	margins := make([]float32, len(g.Plies))
	for i := len(g.Plies) - 1; i >= 0; i-- {
		ply := g.Plies[i]
		margins[i] = float32(ply.Score) / eval.Cell
		if !ply.Exact && ply.Played == ply.Best && i+1 < len(g.Plies) && g.Plies[i+1].Best != position.NoMove {
			margins[i] = float32((1-hindsight)*margins[i]) - float32(hindsight*margins[i+1])
		}
	}
	return margins
}

func (s sample) position() position.Position { return s.layout.start().WithPieces(s.own, s.enemy) }

// augmented is the sample under one of the board's eight symmetries, at random.
// That ignores which of two cells a capture takes in Çotanak, as an estimate may.
func (s sample) augmented(random *rand.Rand) sample {
	symmetry := random.Uint64()
	// Only a position set up by hand has Çotanak's sides in the other two corners, so few weights are spent on that.
	if s.layout >= Cotanak4 && symmetry>>3%8 != 0 {
		symmetry &^= 1
	}
	board := s.layout.start().Board()
	// A small board is slid back to its own corner.
	slide := int(board.First()) - int(wedge.Turn(board, symmetry).First())
	image := func(cells position.Bitboard) position.Bitboard {
		return position.Bitboard(bits.RotateLeft64(uint64(wedge.Turn(cells, symmetry)), slide))
	}
	s.own, s.enemy, s.best = image(s.own), image(s.enemy), image(s.best.Bit()).First()
	return s
}
