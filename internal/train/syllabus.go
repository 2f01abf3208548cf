package train

import (
	"math/rand/v2"

	"example.com/foothold/eval/network"
	"example.com/foothold/position"
)

// syllabus is what differs between the games in training. It counts cells as [stageOf] does.
type syllabus struct {
	// layouts is those of self-play, and matchLayouts those that a match takes in turn.
	layouts      []share
	matchLayouts []Layout
	// exactFrom is the usual [SelfPlay.ExactFrom], and mostExact the highest that the solver can keep up with.
	exactFrom, mostExact int
	// The solver needs no help with fewer cells than settled, so only some games go on to the end.
	settled int
	// From late on, many moves may be as good as the best.
	late int
	// poorPlay is whether some games have many more random moves than the rest.
	poorPlay bool
	// movesWhileSolving is whether the choice of move is also learned where the solver gives the scores.
	movesWhileSolving bool
}

// share is a layout, and the part of the games that have it or an earlier one.
type share struct {
	layout Layout
	upTo   float64
}

var syllabuses = [...]syllabus{
	position.Cotanak: {
		layouts:      []share{{Cotanak4, 0.005}, {Cotanak5, 0.02}, {Cotanak6, 0.15}, {Cotanak7, 0.5}, {Cotanak8, 1}},
		matchLayouts: []Layout{Cotanak7, Cotanak8},
		exactFrom:    18, mostExact: 30, settled: 8, late: 10, poorPlay: true, movesWhileSolving: true,
	},
	position.Towers: {
		layouts:      []share{{Sides, 0.05}, {Diagonal, 1}},
		matchLayouts: []Layout{Diagonal},
		exactFrom:    33, mostExact: 44, settled: 32, late: 42,
	},
}

// ExactFrom is the usual and the highest [SelfPlay.ExactFrom] in a game.
func ExactFrom(game position.Game) (usual, most int) {
	return syllabuses[game].exactFrom, syllabuses[game].mostExact
}

func (s *syllabus) drawLayout(random *rand.Rand) Layout {
	shares := s.layouts
	for drawn := random.Float64(); drawn >= shares[0].upTo; {
		shares = shares[1:]
	}
	return shares[0].layout
}

// stageOf is the empty cells, without those that only one side can ever hold in Çotanak.
func stageOf(p position.Position) int {
	_, _, outline := new(network.States).Survey(p)
	return outline.Stage
}
